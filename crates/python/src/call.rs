//! What every call shares: errors, budgets, and long work that Ctrl-C can stop.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::fmt::Display;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// How long Ctrl-C may go unnoticed.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// That of a main thread. The searches recurse.
const STACK_BYTES: usize = 8 << 20;

/// Any Python object.
pub type Object<'py> = Bound<'py, PyAny>;

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Reads an argument by its serde form.
pub fn read<T: DeserializeOwned>(name: &str, value: &Object) -> PyResult<T> {
    read_noting(name, value, |_| {})
}

/// [`read`], with a warning of each field that means nothing, which may be a slip.
pub fn read_closely<T: DeserializeOwned>(name: &str, value: &Object) -> PyResult<T> {
    let mut unknown = BTreeSet::new();
    let found = read_noting(name, value, |path| {
        if let serde_ignored::Path::Map { key, .. } = path {
            unknown.insert(key);
        }
    })?;
    for field in unknown {
        let message = CString::new(format!("{name}: the unknown field {field:?} is ignored"))?;
        PyErr::warn(value.py(), &value.py().get_type::<PyUserWarning>(), &message, 2)?;
    }
    Ok(found)
}

fn read_noting<T: DeserializeOwned>(
    name: &str,
    value: &Object,
    mut ignored: impl FnMut(serde_ignored::Path),
) -> PyResult<T> {
    let mut reader = pythonize::Depythonizer::from_object(value);
    serde_path_to_error::deserialize(serde_ignored::Deserializer::new(&mut reader, &mut ignored))
        .map_err(|error| {
            let path = error.path().to_string();
            let place = if path == "." { name.to_owned() } else { format!("{name}: {path}") };
            let cause = PyErr::from(error.into_inner());
            invalid(format!("{place}: {}", cause.value(value.py())))
        })
}

/// A result as dicts, lists, strings and numbers.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize::pythonize(py, value)?)
}

/// A `ludens._common.Limits`, which has checked its ranges.
#[derive(Clone, Copy, FromPyObject)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub threads: usize,
    /// In megabytes.
    pub memory: usize,
}

/// Does `work` on another thread, without the GIL. Signals are handled only on Python's main
/// thread, so the caller's stays free to look for them, and sets the work's flag on Ctrl-C.
pub fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(&Arc<AtomicBool>) -> T + Send,
) -> PyResult<T> {
    let stop = &Arc::new(AtomicBool::new(false));
    py.detach(|| {
        thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || {
                let _alive = alive;
                work(stop)
            })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                check_signals().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
            Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    })
}

/// Runs Python's signal handlers, from a thread that has let go of the GIL.
pub fn check_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}
