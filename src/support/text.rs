//! Lines of text, however an editor saved them: UTF-8 or UTF-16, with or without a byte-order
//! mark, ending in LF, CRLF or CR.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Room for the longest line that we write: the columns of the largest board.
const MAX_LINE_BYTES: usize = 1 << 30;

/// Yields each line with its number, counted from 1, and without its ending.
pub(crate) struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    number: usize,
    after_carriage_return: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(mut input: impl Read + 'a) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(2).read_to_end(&mut start)?;
        // Without a mark, UTF-16 shows in the zero half of its first character.
        let unmarked = match start[..] {
            [1..=u8::MAX, 0] => UTF_16LE,
            [0, 1..=u8::MAX] => UTF_16BE,
            _ => UTF_8,
        };
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(unmarked))
            .bom_override(true)
            .build(Cursor::new(start).chain(input));
        Ok(Self {
            input: Box::new(BufReader::new(decoded)),
            number: 0,
            after_carriage_return: false,
        })
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer
                .iter()
                .position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let length = end.unwrap_or(buffer.len());
            if line.len() + length > MAX_LINE_BYTES {
                return Err(self.refusal("is longer than 1 GiB"));
            }
            line.extend_from_slice(&buffer[..length]);
            match buffer.get(length) {
                None => self.input.consume(length),
                Some(0) => {
                    return Err(self.refusal(
                        "holds a zero byte, so this is not text; unpack it if it is an archive",
                    ));
                }
                Some(&ending) => {
                    self.after_carriage_return = ending == b'\r';
                    self.input.consume(length + 1);
                    return Ok(Some(line));
                }
            }
        }
    }

    fn refusal(&self, cause: &str) -> io::Error {
        let message = format!("line {} {cause}", self.number + 1);
        io::Error::new(io::ErrorKind::InvalidData, message)
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line().transpose()?;
        self.number += 1;
        Some(line.and_then(|bytes| {
            let mut text = String::from_utf8(bytes).map_err(io::Error::other)?;
            // Joined files have a mark at each seam, and DOS tools end a file with Ctrl-Z.
            if text.starts_with(['\u{feff}', '\u{1a}']) {
                text.remove(0);
            }
            Ok((self.number, text))
        }))
    }
}

/// "1 board" or "2 boards".
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Without what would steer a terminal, or is forbidden in XML.
pub(crate) fn printable(text: &str) -> String {
    let is_unfit =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.trim_matches(|edge: char| edge.is_whitespace() || is_unfit(edge))
        .replace(is_unfit, " ")
}

/// The start of a user's text, quoted, and safe to show on one line of a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut characters = text.trim().chars();
    let start: String = (characters.by_ref().take(SHOWN))
        .map(|character| {
            if character.is_control() {
                ' '
            } else {
                character
            }
        })
        .collect();
    let rest = if characters.next().is_some() {
        "..."
    } else {
        ""
    };
    format!("'{start}{rest}'")
}
