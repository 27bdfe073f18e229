//! Parsers for the values of options.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::support::named::Value;

/// One of a library enum's values, which help and completions can then list.
pub fn named<T: Value + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMES).try_map(|text| T::read(&text))
}

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    const UNITS: [(&str, f64); 5] = [
        ("ms", 0.001),
        ("s", 1.0),
        ("m", 60.0),
        ("h", 3600.0),
        ("d", 86_400.0),
    ];
    let with_unit = |&(unit, seconds): &(&str, f64)| Some((text.strip_suffix(unit)?, seconds));
    let (number, seconds) = UNITS.iter().find_map(with_unit).unwrap_or((text, 1.0));
    (number.trim().parse::<f64>().ok())
        .and_then(|number| Duration::try_from_secs_f64(number * seconds).ok())
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "a time is above zero, such as 30s, 500ms, 2m or 1h".to_owned())
}
