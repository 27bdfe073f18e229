//! The text around boards: comments, stated totals, and denials that there is a solution.

use itertools::Itertools;

/// The words that may stand in a total or a denial. Any other word makes the line something else,
/// such as a statistic or the message of a crash.
const VOCABULARY: [&str; 4] = [PLURALS, TIMES, DENIALS, FILLERS];
const PLURALS: &str = "answers arrangements boards models nsolutions placements solutions ways";
const TIMES: &str = "ms ns s sec secs seconds us µs";
const DENIALS: &str = "impossible infeasible none unsat unsatisfiable unsolvable";
const FILLERS: &str = "a all answer are at be board c can count different distinct do does exist \
    exists false find for found given has have in is n nil no not nothing null num number of on \
    output place possible printed problem puzzle queen queens result size solution sorry status the there \
    this to total valid was were with x";

/// Longer text is no total and no denial, and is not worth cutting into words.
const MAX_BYTES: usize = 200;

/// The line without its colours, a ` //` comment, and the invisible mark that follows some emoji.
pub(super) fn plain(line: &str) -> String {
    let line = line.split_once(" //").map_or(line, |(before, _)| before);
    let mut line = anstream::adapter::strip_str(line).to_string();
    line.retain(|mark| mark != '\u{fe0f}');
    line
}

/// `#1` is a title, and `c = [1, 3, 0, 2]` is a board.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let starts = |start: &&str| line.starts_with(start);
    ["c ", "# ", "%", "//"].iter().any(starts) && !starts(&"c =")
}

/// The number of solutions that the line states. A list of boards may stand in the same line.
pub(super) fn total(line: &str, size: usize) -> Option<usize> {
    let outside = [line.split('[').next(), line.rsplit(']').next()];
    outside.into_iter().flatten().find_map(|text| {
        let words = sentence(text, size)?;
        let is_one = words.windows(2).any(|pair| pair == ["1", "solution"]);
        let has_topic = is_one || has(&words, PLURALS) || has(&words, "total count");
        let numbers = words.iter().filter(|word| has_topic && is_number(word));
        numbers.exactly_one().ok()?.parse().ok()
    })
}

/// Whether the whole line says that there is no solution.
pub(super) fn is_denial(line: &str, size: usize) -> bool {
    let words = sentence(&line.replace("[]", " none "), size).unwrap_or_default();
    let is_curt = words.len() == 1 && has(&words, "false nil no nothing null");
    let has_topic = has(&words, "solution possible") || has(&words, PLURALS);
    let denies = has(&words, DENIALS) || (has(&words, "no not") && has_topic);
    // A program that found "no solution in 10 s" has only given up.
    let is_hedged = has(&words, "in") || words.iter().any(|word| is_number(word));
    let is_zero = line.trim() == "0" || (total(line, size) == Some(0) && !line.contains('['));
    is_curt || is_zero || (denies && !is_hedged)
}

/// The words and numbers in lower case, without the size of the board and without times.
/// `None` if there is no word, or one that is not in the vocabulary.
fn sentence(text: &str, size: usize) -> Option<Vec<String>> {
    let text = Some(text).filter(|it| it.len() < MAX_BYTES && it.contains(char::is_alphabetic))?;
    let text = text.to_lowercase().replace(',', "").replace("n't", " not");
    // clasp writes a count that is not final as `1+`.
    let words = text.split(|mark: char| !mark.is_alphanumeric() && !".+".contains(mark));
    let words = words.map(|word| word.trim_matches('.'));
    let words = words.filter(|word| !word.is_empty());
    let is_known = |word| is_number(word) || VOCABULARY.iter().any(|list| is_in(list, word));
    words.clone().all(is_known).then_some(())?;
    let is_aside = |(before, word, after): &(&str, &str, &str)| {
        let names_size = is_in("n size for of x", before) || is_in("queens x", after);
        let is_time = word.contains(['.', 's']) || is_in(TIMES, after);
        is_number(word)
            && (is_time || word.contains('x') || (names_size && word.parse() == Ok(size)))
    };
    let padded = [""].into_iter().chain(words).chain([""]).tuple_windows();
    let kept = padded.filter(|words| !is_aside(words));
    Some(kept.map(|(_, word, _)| word.to_owned()).collect())
}

fn is_number(word: &str) -> bool {
    let unit = word.trim_start_matches(|mark: char| mark.is_numeric() || ".+ex".contains(mark));
    word.starts_with(char::is_numeric) && (unit.is_empty() || is_in(TIMES, unit))
}

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_in(list, word))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').contains(word)
}
