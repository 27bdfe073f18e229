//! Numbers as spreadsheets save them: `1234.5`, `1234,5`, `1,234.5`, `1.234,5` or `1,2E+03`.

use std::borrow::Cow;

/// The file's decimal mark, if any of its numbers shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation(Option<char>);

const MARKS: [char; 2] = ['.', ','];
/// They group digits, and mean nothing else.
const GAPS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

impl Notation {
    pub fn of<'a>(mut numbers: impl Iterator<Item = &'a str>) -> Self {
        Self(numbers.find_map(|number| Self(None).decimal_mark(number).ok().flatten()))
    }

    /// A finite number from 0 up.
    pub fn real(self, text: &str) -> Result<f64, &'static str> {
        (self.plain(text)?.parse().ok())
            .filter(|value| (0.0..1e40).contains(value))
            .ok_or("is not a number from 0 up")
    }

    /// Takes `92.0` too, which is how pandas writes a column that has gaps.
    pub fn whole(self, text: &str) -> Result<u128, &'static str> {
        let exact = self.plain(text)?.parse();
        exact.or_else(|_| match self.real(text)? {
            value if value.fract() == 0.0 => Ok(value as u128),
            _ => Err("is not a whole number"),
        })
    }

    /// With no grouping, and a point as the decimal mark.
    fn plain(self, text: &str) -> Result<Cow<'_, str>, &'static str> {
        let mut marks = text.bytes().filter(|byte| !byte.is_ascii_digit());
        if let (None, ..) | (Some(b'.'), None, Some('.')) = (marks.next(), marks.next(), self.0) {
            return Ok(text.into());
        }
        let decimal = self.decimal_mark(text)?;
        let (integer, fraction) =
            (decimal.and_then(|mark| text.rsplit_once(mark))).unwrap_or((text, ""));
        let is_separator = |character| MARKS.contains(&character) || GAPS.contains(&character);
        if integer.contains(is_separator) && !is_grouped(integer.split(is_separator)) {
            return Err("is not a number");
        }
        let mut plain = integer.replace(is_separator, "");
        if decimal.is_some() {
            plain.extend([".", fraction]);
        }
        Ok(plain.into())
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
            assert_eq!(Notation(None).real(text), Ok(1234.5), "{text}");
        }
        assert_eq!(Notation(None).whole("1.234.567"), Ok(1_234_567));
        assert_eq!(Notation(None).whole("92.0"), Ok(92));
    }

    #[test]
    fn three_digits_after_a_mark_are_read_as_the_rest_of_the_file_suggests() {
        let like = |other| Notation::of(["7", "1,234", other].into_iter());
        assert_eq!(like("0,125").real("1,234"), Ok(1.234));
        assert_eq!(like("0.125").real("1,234"), Ok(1234.0));
        assert!(like("2,500").real("1,234").is_err());
    }

    #[test]
    fn what_is_no_time_is_refused() {
        for text in ["-1", "inf", "NaN", "1e99", "1.2.3", "12 34", "fast", "."] {
            assert!(Notation(Some('.')).real(text).is_err(), "{text}");
        }
    }
}
