//! The text around boards: comments, stated totals, and denials that there is a solution.

use std::borrow::Cow;

use itertools::Itertools;

/// The words that may stand in a total or a denial. Any other word makes the line something else,
/// such as a statistic or the message of a crash.
const FILLERS: &str = "a all answer are at be board c can count different distinct do does exist \
    exists find for found given has have is n no not num number of on output possible printed \
    problem puzzle queen queens result s size solution sorry status the there this to total valid was \
    were with x";
const PLURALS: &str = "answers arrangements boards models nsolutions placements solutions";
const TIMES: &str = "in ms s sec seconds";
const DENIALS: &str = "impossible infeasible none unsat unsatisfiable unsolvable";

/// Longer text is no total and no denial, and is not worth cutting into words.
const MAX_SENTENCE: usize = 200;

/// The line without its colours, its `//` comment, and the invisible mark that follows some emoji.
/// JSON's escapes are undone, so that it may become several lines.
pub(super) fn plain(line: &str) -> String {
    let line = anstream::adapter::strip_str(line).to_string();
    let line = line.split("//").next().unwrap_or_default();
    let unescaped = line.split('"').map(|part| match part.contains('\\') {
        true => serde_json::from_str(&format!("\"{part}\"")).map_or(part.into(), Cow::Owned),
        false => Cow::Borrowed(part),
    });
    { unescaped }.join("\"").replace('\u{fe0f}', "")
}

/// `#1` is a title, and `c = [1, 3, 0, 2]` is a board.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let (start, rest) = line.split_at_checked(1).unwrap_or_default();
    match start {
        "c" => rest.starts_with([' ', '\t']) && !rest.trim_start().starts_with('='),
        "#" => !rest.starts_with(char::is_numeric),
        _ => start == "%",
    }
}

/// The number of solutions that the line states. A list of boards may stand in the same line.
pub(super) fn total(line: &str, size: usize) -> Option<usize> {
    let outside = [line.split('[').next(), line.rsplit(']').next()];
    outside.into_iter().flatten().find_map(|text| {
        let words = sentence(text, size)?;
        let number = words
            .iter()
            .filter(|word| is_number(word))
            .exactly_one()
            .ok()?;
        let has_topic = has(&words, PLURALS) || has(&words, "total count");
        let is_one = words.windows(2).any(|pair| pair == ["1", "solution"]);
        let is_total = (has_topic || is_one) && has_only(&words, &[PLURALS, TIMES, number]);
        number.parse().ok().filter(|_| is_total)
    })
}

/// Whether the whole line says that there is no solution.
pub(super) fn is_denial(line: &str, size: usize) -> bool {
    let words = sentence(&line.replace("[]", " none "), size).unwrap_or_default();
    let is_curt = words.len() == 1 && has(&words, "0 false nil no nothing null");
    let has_topic = has(&words, "solution possible") || has(&words, PLURALS);
    let denies = has(&words, DENIALS) || (has(&words, "no not") && has_topic);
    let is_zero = total(line, size) == Some(0) && !line.contains('[');
    is_curt || is_zero || (denies && has_only(&words, &[PLURALS, DENIALS]))
}

/// The words and numbers in lower case, without the size of the board and without times.
fn sentence(text: &str, size: usize) -> Option<Vec<String>> {
    let text = (text.len() <= MAX_SENTENCE).then(|| text.to_lowercase().replace(',', ""))?;
    let text = text
        .replace(&format!("{size}x{size}"), "")
        .replace("n't", " not");
    // clasp writes a count that is not final as `1+`.
    let words = text.split(|mark: char| !mark.is_alphanumeric() && !".+".contains(mark));
    let words = words
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty());
    let padded = [""].into_iter().chain(words).chain([""]).tuple_windows();
    let is_aside = |(before, word, after): &(&str, &str, &str)| {
        let names_size = is_in("n size for of x", before) || is_in("queens x", after);
        let is_time = word.contains('.') || (is_in(TIMES, after) && *after != "in");
        is_number(word) && (is_time || (names_size && word.parse() == Ok(size)))
    };
    Some(
        padded
            .filter(|words| !is_aside(words))
            .map(|(_, word, _)| word.to_owned())
            .collect(),
    )
}

fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_in(list, word))
}

/// Whether each word is a filler or is in one of the lists.
fn has_only(words: &[String], lists: &[&str]) -> bool {
    let is_listed = |word: &String| lists.iter().any(|list| is_in(list, word));
    words.iter().all(|it| is_in(FILLERS, it) || is_listed(it))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').contains(word)
}
