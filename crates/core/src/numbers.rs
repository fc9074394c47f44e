//! Formatting and parsing large whole numbers as people write them.

/// Formats a number with commas between groups of three digits, such as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// Formats a number with a noun in the singular or plural, such as "1 cell" or "1,024 cells".
pub fn counted(number: impl Into<u128>, thing: &str) -> String {
    let number = number.into();
    format!("{} {thing}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Formats a number as [`grouped`] does if it has at most `most_digits` digits, and otherwise in
/// the form `1.23e15`.
pub fn brief(number: impl Into<u128>, most_digits: u32) -> String {
    match number.into() {
        small if small < 10u128.pow(most_digits) => grouped(small),
        large => format!("{:.2e}", large as f64),
    }
}

/// Parses a whole number written as `1000000`, `1,000,000`, `1e6`, `2.5e6` or `2^20`. No floating
/// point is used, so the result is exact.
pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    const MALFORMED: &str = "expected a whole number, such as 1000000, 1e6 or 2^20";
    const TOO_LARGE: &str = "the largest count is 2^64 - 1";
    let number = |digits: &str| match digits.parse::<u128>() {
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Err(TOO_LARGE),
        Err(_) => Err(MALFORMED),
    };
    let power = |base: u128, exponent: u128| {
        u32::try_from(exponent)
            .ok()
            .and_then(|exponent| base.checked_pow(exponent))
            .ok_or(TOO_LARGE)
    };

    let text = text.trim();
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(number(base)?, number(exponent)?)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let fraction = fraction.trim_end_matches('0');
        let exponent = number(exponent)?.checked_sub(fraction.len() as u128).ok_or(MALFORMED)?;
        number(&format!("{whole}{fraction}"))?.checked_mul(power(10, exponent)?).ok_or(TOO_LARGE)?
    } else if text.split(',').skip(1).all(|group| group.len() == 3) {
        number(&text.replace(',', ""))?
    } else {
        return Err(MALFORMED);
    };
    u64::try_from(count).map_err(|_| TOO_LARGE)
}

/// Parses a width and a height that are both above 0, such as `256x128`.
pub fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides = |(width, height)| Some([side(width)?, side(height)?]);
    let size = text.split_once(['x', 'X', '×']).and_then(sides);
    size.ok_or("expected a width and a height, such as 256x256")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!([0u32, 999, 1000, 12_003_040].map(grouped), ["0", "999", "1,000", "12,003,040"]);
    }

    #[test]
    fn counts_are_exact() {
        let counts = [
            ("0", 0),
            ("1e6", 1_000_000),
            ("12,345,678", 12_345_678),
            ("2.50E1", 25),
            ("2^20", 1_048_576),
            ("1e19", 10u64.pow(19)),
        ];
        for (text, count) in counts.into_iter().chain([("9007199254740993", (1 << 53) + 1)]) {
            assert_eq!(parse_count(text), Ok(count), "{text}");
        }
        let malformed = ["", "-1", "1.5", "1,5", "1.25e1", "1e-3", "e6", "2^", "ten"];
        let too_large = ["2^64", "1e20", "1e99999999999"];
        for text in malformed.into_iter().chain(too_large) {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
