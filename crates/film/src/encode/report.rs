//! The size of a finished MP4, and what it gave up to keep within a limit.

/// The size and the losses of a finished film. Only an MP4 reports its size or has losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The size of the file in bytes.
    pub bytes: u64,
    /// The number of pictures in the script. One picture may last several frames.
    pub pictures: u32,
    /// The number of pictures that were left out, so that the previous picture stays longer.
    pub left_out: u32,
    /// The number of pictures that were coded too coarsely to guarantee that every cell shows.
    pub coarse: u32,
}

impl Report {
    /// Describes the losses as a clause, such as "3 of its 30 pictures were left out", or returns
    /// `None` if there were none.
    pub fn losses(self) -> Option<String> {
        let Self { pictures, left_out, coarse, .. } = self;
        let verb = |count: u32, one, many| if count == 1 { one } else { many };
        let (were, have) = (verb(left_out, "was", "were"), verb(coarse, "has", "have"));
        let dropped = format!("{left_out} of its {pictures} pictures {were} left out");
        let blurred = format!("{have} coarser colours, and may blur small cells");
        match (left_out, coarse) {
            (0, 0) => None,
            (_, 0) => Some(dropped),
            (0, _) if pictures == 1 => Some(format!("its picture {blurred}")),
            (0, _) => Some(format!("{coarse} of its {pictures} pictures {blurred}")),
            _ => Some(format!("{dropped}; {coarse} {blurred}")),
        }
    }
}
