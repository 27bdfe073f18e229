//! Numbers as spreadsheets save them: `1234.5`, `1234,5`, `1,234.5`, `1.234,5` or `1,2E+03`.

use std::borrow::Cow;

/// The file's decimal mark, if any of its numbers shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation(Option<char>);

const MARKS: [char; 2] = ['.', ','];
/// They group digits, and mean nothing else.
const GAPS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];
/// Room for any count. A longer number could overflow the sums of a report.
const MAX_DIGITS: usize = 60;
const NO_NUMBER: &str = "is not a number from 0 up";

impl Notation {
    pub fn of<'a>(mut numbers: impl Iterator<Item = &'a str>) -> Self {
        Self(numbers.find_map(|number| Self(None).decimal_mark(number).ok().flatten()))
    }

    /// A number from 0 up as Rust reads it, with no fraction if it is whole.
    pub fn plain(self, text: &str) -> Result<Cow<'_, str>, &'static str> {
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        if text.len() > MAX_DIGITS || !text.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(NO_NUMBER);
        }
        match text.split_once('.') {
            None if is_digits(text) => return Ok(text.into()),
            Some((integer, fraction))
                if self.0 == Some('.') && is_digits(integer) && is_digits(fraction) =>
            {
                return Ok(text.trim_end_matches('0').trim_end_matches('.').into());
            }
            _ => {}
        }
        let (integer, fraction) = (self.decimal_mark(text)?)
            .and_then(|mark| text.rsplit_once(mark))
            .unwrap_or((text, ""));
        let is_separator = |character| MARKS.contains(&character) || GAPS.contains(&character);
        if integer.contains(is_separator) && !is_grouped(integer.split(is_separator)) {
            return Err(NO_NUMBER);
        }
        let plain = [&integer.replace(is_separator, ""), ".", fraction].concat();
        if is_digits(&plain.replacen('.', "", 1)) {
            return Ok(Self(Some('.')).plain(&plain)?.into_owned().into());
        }
        match plain.trim_end_matches('.').parse::<f64>() {
            // The largest seed may have been rounded up, so the conversion saturates.
            Ok(value @ ..1e40) if value.fract() == 0.0 => Ok((value as u64).to_string().into()),
            Ok(value @ ..1e40) => Ok(value.to_string().into()),
            _ => Err(NO_NUMBER),
        }
    }

    fn decimal_mark(self, text: &str) -> Result<Option<char>, &'static str> {
        let mut marks = text.chars().rev().filter(|mark| MARKS.contains(mark));
        match (marks.next(), marks.next(), self.0) {
            (None, ..) => Ok(None),
            (Some(last), Some(before), _) => Ok((last != before).then_some(last)),
            (Some(only), None, _) if !is_grouped(text.split(only)) => Ok(Some(only)),
            (Some(only), None, Some(usual)) => Ok((only == usual).then_some(only)),
            (Some(_), None, None) => Err("may have decimals or thousands; \
                save the file with all decimals and no thousands separator"),
        }
    }
}

fn is_grouped<'a>(groups: impl Iterator<Item = &'a str>) -> bool {
    groups.enumerate().all(|(position, group)| {
        let has_its_length = match position {
            0 => (1..=3).contains(&group.len()) && !group.starts_with('0'),
            _ => group.len() == 3,
        };
        has_its_length && group.bytes().all(|byte| byte.is_ascii_digit())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_shows_its_decimal_mark_needs_no_other() {
        for text in [
            "1234.5",
            "1234,5",
            "1,234.5",
            "1.234,5",
            "1 234,5",
            "1,2345E+03",
        ] {
            assert_eq!(Notation(None).plain(text).unwrap(), "1234.5", "{text}");
        }
        assert_eq!(Notation(None).plain("1.234.567").unwrap(), "1234567");
        assert_eq!(Notation(None).plain("90.0").unwrap(), "90");
    }

    #[test]
    fn three_digits_after_a_mark_are_read_as_the_rest_of_the_file_suggests() {
        let like = |other| Notation::of(["7", "1,234", other].into_iter());
        assert_eq!(like("0,125").plain("1,234").unwrap(), "1.234");
        assert_eq!(like("0.125").plain("1,234").unwrap(), "1234");
        assert!(like("2,500").plain("1,234").is_err());
    }

    #[test]
    fn what_is_no_time_is_refused() {
        for text in ["-1", "inf", "NaN", "1e99", "1.2.3", "12 34", "fast", "."] {
            assert!(Notation(Some('.')).plain(text).is_err(), "{text}");
        }
    }
}
