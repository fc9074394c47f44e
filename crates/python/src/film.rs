//! Converting the arguments of `Pattern.render` to a [`FilmRequest`], and making that film.

use std::path::PathBuf;

use lifelapse_files::FilmOutput;
use lifelapse_film::{FilmFormat, FilmRequest};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};

use crate::{
    cells::{Cells, rect_of},
    errors::{Result, invalid},
    files::commentary_of,
    finish,
};

/// Films `cells` to `path`, and returns the warnings for Python to issue.
#[pyfunction]
pub fn render(
    py: Python<'_>,
    cells: &Cells,
    script: &str,
    path: PathBuf,
    options: &Bound<'_, PyDict>,
) -> Result<Vec<String>> {
    // A `pathlib.Path` drops a trailing slash, so an existing folder also stands for numbered PNGs.
    let format = if path.is_dir() { Some(FilmFormat::Pngs) } else { FilmFormat::for_path(&path) };
    let format = format.ok_or_else(|| {
        invalid("the extension picks the format: .mp4, .gif or .png, or a slash for numbered PNGs")
    })?;
    let mut request =
        FilmRequest { format, commentary: commentary_of(script).into(), ..FilmRequest::default() };
    for (name, value) in options {
        set(&mut request, name.extract()?, &value).map_err(|error| {
            let message = format!("{name}: {}", error.value(py));
            match error.is_instance_of::<PyTypeError>(py) {
                true => PyTypeError::new_err(message).into(),
                false => invalid(message),
            }
        })?;
    }
    request.check()?;
    let output = FilmOutput::new(&path, &request)?;
    let reel = finish(py, py.detach(|| request.reel_job(cells.0.clone()))?)?;
    let (leftovers, report) = finish(py, output.job(reel)?)?;
    Ok(leftovers.into_iter().chain(request.losses(report)).collect())
}

fn set(request: &mut FilmRequest, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
    match name {
        "frames" => request.frames = value.extract()?,
        "start" => request.start = value.extract()?,
        "step" => request.step = value.extract()?,
        "speed" => request.speed = value.extract()?,
        "accelerate" => request.accelerate = value.extract()?,
        "loop" => request.is_loop = value.extract()?,
        "reverse" => request.reverse = value.extract()?,
        "hold" => request.hold = Some(value.extract()?).filter(|&seconds| seconds != 0.0),
        "size" => request.size = value.extract()?,
        "fps" => request.fps = value.extract()?,
        "max_size" => request.max_size = value.extract()?,
        "theme" => request.theme = value.extract()?,
        "grid" => request.grid = value.extract()?,
        "age" => request.age = value.extract()?,
        "trails" => request.trails = value.extract()?,
        "calm" => request.calm = value.extract()?,
        "caption" => request.caption = value.extract()?,
        "title" => request.title = value.extract()?,
        "explain" => request.explain = value.extract()?,
        "camera" | "view" if value.is_none() => {}
        "camera" => request.camera = Some(value.extract::<&str>()?.parse().map_err(invalid)?),
        "view" => request.view = Some(rect_of(value.extract()?)),
        _ => return Err(PyTypeError::new_err("a film has no such option")),
    }
    Ok(())
}
