//! `grundy._native`: requests go in as JSON, and answers come out as bytes and
//! plain data. All that is Pythonic is in the package around it.

mod function_game;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use grundy::{Error, Format, Limits, Player, Request, Verdict};
use pyo3::exceptions::{PyException, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use function_game::{FunctionGame, Raised};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

pyo3::create_exception!(_native, Refusal, PyException, "Holds an error's JSON, and its text.");

fn refusal(error: Error) -> PyErr {
    Refusal::new_err((grundy::error_json(&error)["error"].to_string(), error.to_string()))
}

/// Does `work` without the GIL, while this thread listens for Ctrl-C.
fn interruptible<T: Send>(
    py: Python<'_>,
    stop: &AtomicBool,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || drop(sender.send(work())))?;
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stop.store(true, Relaxed))?,
                    Err(_) => return Err(PyRuntimeError::new_err("grundy's engine failed")),
                }
            }
        })
    })
}

/// Stops a request from another thread.
#[pyclass(frozen)]
#[derive(Default)]
struct Stop(Arc<AtomicBool>);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&self) {
        self.0.store(true, Relaxed);
    }
}

#[pyclass(frozen)]
#[derive(Default)]
struct Engine {
    /// Boxed, since it needs more alignment than Python's objects have.
    engine: Box<Mutex<grundy::Engine>>,
    raised: Raised,
}

impl Engine {
    /// Never call it with the GIL held: whoever has the lock may be waiting for that.
    fn with<T>(&self, work: impl FnOnce(&mut grundy::Engine) -> grundy::Result<T>) -> PyResult<T> {
        let mut engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut engine);
        match self.raised.take() {
            Some(exception) => Err(exception),
            None => result.map_err(refusal),
        }
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn add_rules(&self, py: Python<'_>, text: &str) -> PyResult<String> {
        py.detach(|| self.with(|engine| engine.add_rules(text)))
    }

    fn load_rules(&self, py: Python<'_>, path: PathBuf) -> PyResult<String> {
        py.detach(|| self.with(|engine| engine.load_rules(path)))
    }

    fn add_game(
        &self,
        py: Python<'_>,
        name: String,
        adapter: Py<PyAny>,
        is_impartial: bool,
    ) -> PyResult<()> {
        let game = FunctionGame { name, adapter, is_impartial, raised: self.raised.clone() };
        py.detach(|| self.with(|engine| engine.add_game(game)))
    }

    /// `limits` is seconds, bytes and threads.
    fn ask(
        &self,
        py: Python<'_>,
        request: &str,
        limits: (Option<f64>, Option<usize>, Option<usize>),
        checkpoint: Option<PathBuf>,
        stop: &Stop,
    ) -> PyResult<Answer> {
        let bad = |cause: &dyn std::fmt::Display| refusal(Error::bad_input(cause.to_string()));
        let mut request: Request = serde_json::from_str(request).map_err(|cause| bad(&cause))?;
        request.checkpoint = checkpoint;
        let (seconds, bytes, threads) = limits;
        let time = seconds.map(Duration::try_from_secs_f64).transpose();
        let limits = Limits::of_machine().cancel(stop.0.clone());
        let limits = time.map_err(|cause| bad(&cause))?.into_iter().fold(limits, Limits::time);
        let limits = bytes.into_iter().fold(limits, Limits::memory);
        let limits = threads.into_iter().fold(limits, Limits::threads);
        interruptible(py, &stop.0, || {
            self.with(|engine| {
                engine.set_limits(limits);
                Ok(Answer(engine.ask(&request)?, stop.0.clone()))
            })
        })?
    }
}

/// With its request's flag, which also stops the writing of it.
#[pyclass(frozen)]
struct Answer(grundy::Answer, Arc<AtomicBool>);

#[pymethods]
impl Answer {
    fn formats(&self) -> Vec<String> {
        self.0.formats().iter().map(Format::to_string).collect()
    }

    fn render<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        let mut bytes = Vec::new();
        let written = interruptible(py, &self.1, || self.0.write(format.parse()?, &mut bytes));
        // After Ctrl-C, it can be written again.
        written.inspect_err(|_| self.1.store(false, Relaxed))?.map_err(refusal)?;
        Ok(PyBytes::new(py, &bytes))
    }

    fn position_type(&self) -> Option<String> {
        self.0.position_type().map(|found| found.to_string())
    }

    fn verdict(&self, player: &str) -> PyResult<Option<&'static str>> {
        Ok(self.0.verdict(named(player)?).map(|verdict| match verdict {
            Verdict::Win => "win",
            Verdict::Draw => "draw",
            Verdict::Loss => "loss",
        }))
    }

    /// Each move's words, and the position that it leaves.
    fn moves(&self, player: &str) -> PyResult<Vec<(&str, &str)>> {
        Ok(self.0.moves(named(player)?).iter().map(|made| (&*made.words, &*made.to)).collect())
    }

    fn value(&self) -> Option<String> {
        self.0.value().map(ToString::to_string)
    }

    fn theorem(&self) -> Option<(Vec<String>, String, String, String)> {
        let theorem = self.0.theorem()?;
        Some((theorem.claims, theorem.statement, theorem.strategy, theorem.proof))
    }

    fn is_impartial(&self) -> Option<bool> {
        self.0.is_impartial()
    }
}

fn named(player: &str) -> PyResult<Player> {
    serde_json::from_value(player.into())
        .map_err(|_| PyValueError::new_err("the players are \"left\" and \"right\""))
}

#[pyfunction]
fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| grundy::cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Engine>()?;
    module.add_class::<Answer>()?;
    module.add_class::<Stop>()?;
    module.add("Refusal", module.py().get_type::<Refusal>())?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run, module)?)
}
