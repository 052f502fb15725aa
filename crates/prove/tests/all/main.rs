mod audit;
mod ladder;
mod patterns;
mod soundness;
mod wording;
