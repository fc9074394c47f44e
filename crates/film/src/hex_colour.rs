//! A colour in the hexadecimal notation of CSS.

use serde::{Deserialize, Serialize};

use crate::Rgb;

/// A colour that is parsed from and stored as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub Rgb);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    /// Also accepts the short form `#rgb`, and ignores any alpha digits.
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).chars().map(|digit| digit.to_digit(16));
        let channels = match digits.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[red, green, blue] | &[red, green, blue, _]) => {
                [red, green, blue].map(|digit| 17 * digit)
            }
            Some(long) if matches!(long.len(), 6 | 8) => {
                [0, 2, 4].map(|at| 16 * long[at] + long[at + 1])
            }
            _ => return Err("expected a colour such as \"#6ee7b7\""),
        };
        Ok(Self(channels.map(|channel| channel as u8)))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
#[test]
fn each_css_length_is_read() {
    for text in ["#ff8800", " F80 ", "#f80c", "ff8800cc"] {
        assert_eq!(Colour::try_from(text.to_owned()), Ok(Colour([255, 136, 0])), "{text}");
    }
    assert!(
        ["", "#ff880", "red", "#ÿÿÿ"]
            .iter()
            .all(|text| Colour::try_from(text.to_string()).is_err())
    );
}
