//! Games that count up to a goal are fitted by the distance that is left.

use grundy_expr::Expr;

use super::sample::Sample;

/// A number of the position that matters only by how far it is below `goal`.
pub struct Goal {
    number: Expr,
    /// A parameter, or a constant.
    pub goal: Expr,
    /// What holds past the goal, if there are positions there.
    beyond: Option<Expr>,
    /// With the distance in place of the number, under the same name.
    pub by_distance: Sample,
}

impl Goal {
    /// Only a sample with parameters needs one: any other is as well fitted as it is.
    pub fn find(sample: &Sample, axis: usize, limits: &[i64]) -> Option<Self> {
        let (parameters, own) = (sample.parameters(), &sample.points.axes[axis]);
        let constants = limits.iter().filter(|&&limit| limit <= own.high);
        let constants = constants.filter(|_| !parameters.is_empty()).map(|&limit| limit.into());
        parameters.iter().cloned().chain(constants).find_map(|goal| Self::at(sample, axis, goal))
    }

    fn at(sample: &Sample, axis: usize, goal: Expr) -> Option<Self> {
        let number = sample.points.axes[axis].expr();
        let distances = sample.points.column(&(goal.clone() - &number)).ok()?;
        let past = sample.filter(|at| distances[at] < 0);
        let beyond = if past.len() == 0 { None } else { Some(past.as_constant()?) };
        // Where nothing happens but at the goal, the distance is no help.
        if sample.filter(|at| distances[at] > 0).as_constant().is_some() {
            return None;
        }
        let mut moved = sample.clone();
        moved.points.columns[axis].clone_from(&distances);
        let own = &mut moved.points.axes[axis];
        (own.low, own.high, own.is_open) = (0, distances.iter().copied().max()?, true);
        let mut order: Vec<usize> = (0..sample.len()).filter(|&at| distances[at] >= 0).collect();
        order.sort_by_cached_key(|&at| moved.points.point(at));
        let moved = moved.select(&order);
        let by_distance = match moved.points.axes.iter().position(|axis| axis.expr() == goal) {
            Some(parameter) => moved.without_axis(parameter)?,
            None => moved,
        };
        Some(Self { number, goal, beyond, by_distance })
    }

    /// A formula about the distance, as one about the number.
    pub fn restore(&self, formula: &Expr) -> Expr {
        let distance = self.goal.clone() - &self.number;
        let within = formula.substitute_all(&[self.number.to_string()], &[distance]);
        let is_past = self.number.clone().greater_than(&self.goal);
        match &self.beyond {
            None => within,
            Some(beyond) if *beyond == true.into() => is_past.or(within),
            Some(beyond) if *beyond == false.into() => is_past.negated().and(within),
            Some(beyond) => Expr::if_else(is_past, beyond, within),
        }
    }
}
