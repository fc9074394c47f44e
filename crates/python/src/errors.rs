//! Converting the crates' errors to Python exceptions.

use std::io;

use lifelapse_core::{ReadError, WriteError};
use lifelapse_film::FilmError;
use pyo3::{
    PyErr, create_exception,
    exceptions::{PyOSError, PyValueError},
};

create_exception!(
    lifelapse,
    LimitError,
    PyValueError,
    "A pattern is too large for what was asked of it."
);

/// Any error. Python sees it as a `LimitError`, as an `OSError`, or otherwise as a `ValueError`.
#[derive(Debug)]
pub struct Error(anyhow::Error);

pub type Result<T> = std::result::Result<T, Error>;

pub fn invalid(cause: impl ToString) -> Error {
    anyhow::Error::msg(cause.to_string()).into()
}

impl<E: Into<anyhow::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Error> for PyErr {
    fn from(Error(error): Error) -> Self {
        let error = match error.downcast::<Self>() {
            Ok(exception) => return exception,
            Err(error) => error,
        };
        let message = format!("{error:#}");
        match io_cause(&error).map(|cause| (cause.raw_os_error(), cause.kind())) {
            // On Unix the code is an `errno`, from which `OSError` picks its own subclass.
            Some((Some(code), _)) if cfg!(unix) => PyOSError::new_err((code, message)),
            Some((None, io::ErrorKind::FileTooLarge)) => LimitError::new_err(message),
            Some((_, kind)) => io::Error::new(kind, message).into(),
            None if is_limit(&error) => LimitError::new_err(message),
            None => PyValueError::new_err(message),
        }
    }
}

fn io_cause(error: &anyhow::Error) -> Option<&io::Error> {
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(WriteError::Io(cause)), _) | (_, Some(FilmError::Io(cause))) => Some(cause),
        _ => error.downcast_ref(),
    }
}

fn is_limit(error: &anyhow::Error) -> bool {
    error.is::<lifelapse_core::LimitError>()
        || error.downcast_ref().and_then(ReadError::limit).is_some()
        || matches!(error.downcast_ref(), Some(WriteError::TooLarge))
        || matches!(error.downcast_ref(), Some(FilmError::Limit(_)))
}
