//! What a finished MP4 takes, and what it gave up to keep within a limit.

/// What became of a film. Only an MP4 says anything here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The size of the file.
    pub bytes: u64,
    /// The pictures that the film was to have. One picture may last several frames.
    pub pictures: u32,
    /// How many of them were left out, so that the picture before stays longer.
    pub left_out: u32,
    /// How many of the others are coded more coarsely than keeps every cell for certain.
    pub coarse: u32,
}

impl Report {
    /// What was given up, as the end of a sentence, if anything was.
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
