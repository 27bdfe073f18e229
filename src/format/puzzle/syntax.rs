//! One grammar for the formats that are lists of statements: `letting n be 8`, `n = 8;` and
//! `board(8).` each give a name and a value.

use super::refusal;
use super::tokens::{PercentStar, Token, Tokens};
use crate::support::error::Result;

/// A list of pairs is the deepest that any format goes.
const MAX_NESTING: usize = 2;

pub(super) struct Statement<'a> {
    pub(super) name: &'a str,
    pub(super) value: Value,
    pub(super) line: usize,
}

pub(super) struct Value {
    pub(super) shape: Shape,
    pub(super) line: usize,
}

pub(super) enum Shape {
    Number(usize),
    /// Both ends are included.
    Range(usize, usize),
    List(Vec<Value>),
}

impl Value {
    pub(super) fn number(&self) -> Result<usize> {
        match self.shape {
            Shape::Number(number) => Ok(number),
            _ => Err(refusal(self.line, "expected a single number")),
        }
    }

    pub(super) fn list(&self) -> Result<&[Value]> {
        match &self.shape {
            Shape::List(items) => Ok(items),
            _ => Err(refusal(self.line, "expected a list in square brackets")),
        }
    }

    pub(super) fn pair(&self) -> Result<(usize, usize)> {
        match &self.shape {
            Shape::List(items) if items.len() == 2 => Ok((items[0].number()?, items[1].number()?)),
            _ => Err(refusal(self.line, "expected a pair of numbers")),
        }
    }
}

/// Whether the statements are ASP facts, and the statements. A fact's value is its arguments.
pub(super) fn statements(text: &str) -> Result<(bool, Vec<Statement<'_>>)> {
    let are_facts = starts_with_a_fact(text);
    let percent_star = if are_facts {
        PercentStar::Block
    } else {
        PercentStar::Line
    };
    let (mut tokens, mut statements) = (Tokens::new(text, percent_star)?, Vec::new());
    while tokens.current != Token::End {
        match tokens.current {
            Token::Word("language") => tokens.language()?,
            Token::Sign('#') if are_facts => statements.push(tokens.constant()?),
            _ => statements.push(tokens.statement(are_facts)?),
        }
    }
    Ok((are_facts, statements))
}

/// Either reading counts, as the file may start with a block comment or be cut off in one.
fn starts_with_a_fact(text: &str) -> bool {
    let first_two = |percent_star| {
        let mut tokens = Tokens::new(text, percent_star).ok()?;
        let first = tokens.current;
        tokens.advance().ok()?;
        Some((first, tokens.current))
    };
    let starts = [PercentStar::Block, PercentStar::Line].map(first_two);
    (starts.iter().flatten()).any(|start| {
        matches!(
            start,
            (Token::Word(_), Token::Sign('(')) | (Token::Sign('#'), _)
        )
    })
}

impl<'a> Tokens<'a> {
    /// `language ESSENCE' 1.0`, with a straight or curly apostrophe, and any version or none.
    fn language(&mut self) -> Result {
        self.advance()?;
        if !matches!(self.current, Token::Word(name) if name.eq_ignore_ascii_case("essence")) {
            return self.unexpected("ESSENCE after `language`");
        }
        self.advance()?;
        if matches!(self.current, Token::Sign('\'' | '’')) {
            self.advance()?;
        }
        if matches!(self.current, Token::Number(_)) {
            self.advance()?;
            while self.accept(Token::Sign('.'))? {
                self.advance()?;
            }
        }
        Ok(())
    }

    /// `#const n=4.` says what `board(4).` does, and lets later facts use `n`.
    fn constant(&mut self) -> Result<Statement<'a>> {
        let line = self.line;
        for token in [
            Token::Sign('#'),
            Token::Word("const"),
            Token::Word("n"),
            Token::Sign('='),
        ] {
            self.expect(token, "`#const n=`")?;
        }
        let size = self.value(0)?;
        self.constant = Some(size.number()?);
        self.expect(Token::Sign('.'), "'.' after a constant")?;
        let shape = Shape::List(vec![size]);
        Ok(Statement {
            name: "board",
            value: Value { shape, line },
            line,
        })
    }

    fn statement(&mut self, is_fact: bool) -> Result<Statement<'a>> {
        self.accept(Token::Word("letting"))?;
        let (Token::Word(name), line) = (self.current, self.line) else {
            return self.unexpected("a statement such as `n = 8`, or a board of Q, X and dots");
        };
        self.advance()?;
        if is_fact && self.current != Token::Sign('(') {
            return self.unexpected("'(', as the file starts with an ASP fact");
        } else if !is_fact && !self.accept(Token::Word("be"))? {
            let wanted = format!("'=' after {}", Token::Word(name));
            self.expect(Token::Sign('='), &wanted)?;
        }
        let value = self.value(0)?;
        if is_fact {
            self.expect(Token::Sign('.'), "'.' after a fact")?;
        } else {
            self.accept(Token::Sign(';'))?;
        }
        Ok(Statement { name, value, line })
    }

    fn value(&mut self, nesting: usize) -> Result<Value> {
        let line = self.line;
        let shape = match self.current {
            Token::Sign('[') => Shape::List(self.items(']', nesting)?),
            Token::Sign('(') => Shape::List(self.items(')', nesting)?),
            Token::Word("array1d") if nesting == 0 => Shape::List(self.indexed_list()?),
            _ => match (self.number()?, self.accept(Token::To)?) {
                (first, true) => Shape::Range(first, self.number()?),
                (number, false) => Shape::Number(number),
            },
        };
        Ok(Value { shape, line })
    }

    fn items(&mut self, close: char, nesting: usize) -> Result<Vec<Value>> {
        if nesting == MAX_NESTING {
            let cause = format!("lists nest past the limit of {MAX_NESTING}");
            return Err(refusal(self.line, cause));
        }
        self.advance()?;
        let mut items = Vec::with_capacity(2);
        while !self.accept(Token::Sign(close))? {
            // Essence' may end a list with its indices, as in `[5, 7; int(1..2)]`.
            if close == ']' && self.accept(Token::Sign(';'))? {
                self.expect(Token::Word("int"), "'int' after ';'")?;
                let count = self.indices()?;
                self.close_indices(count, items.len())?;
                self.expect(Token::Sign(']'), "']'")?;
                break;
            }
            items.push(self.value(nesting + 1)?);
            if ![Token::Sign(';'), Token::Sign(close)].contains(&self.current) {
                self.expect(Token::Sign(','), &format!("',' or '{close}'"))?;
            }
        }
        Ok(items)
    }

    /// MiniZinc may put a list's indices before it, as in `array1d(1..2, [5, 7])`.
    fn indexed_list(&mut self) -> Result<Vec<Value>> {
        self.advance()?;
        let length = self.indices()?;
        self.expect(Token::Sign(','), "','")?;
        if self.current != Token::Sign('[') {
            return self.unexpected("'['");
        }
        let items = self.items(']', 1)?;
        self.close_indices(length, items.len()).map(|()| items)
    }

    /// Reads `(1..2` or `(1..`, and returns how many indices that is, if it says.
    fn indices(&mut self) -> Result<Option<usize>> {
        self.expect(Token::Sign('('), "'('")?;
        let first = self.number()?;
        self.expect(Token::To, "'..'")?;
        Ok(match self.current {
            Token::Sign(')') => None,
            // A name, such as `m`, is checked where it is given.
            Token::Word(_) => self.advance().map(|()| None)?,
            _ => Some(self.number()?.saturating_add(1).saturating_sub(first)),
        })
    }

    fn close_indices(&mut self, count: Option<usize>, length: usize) -> Result {
        if count.is_some_and(|count| count != length) {
            let cause = format!("the indices do not fit a list of {length}");
            return Err(refusal(self.line, cause));
        }
        self.expect(Token::Sign(')'), "')'")
    }

    fn number(&mut self) -> Result<usize> {
        let ((Token::Number(number), _) | (Token::Word("n"), Some(number))) =
            (self.current, self.constant)
        else {
            return self.unexpected("a whole number from 0 up");
        };
        self.advance()?;
        Ok(number)
    }

    fn accept(&mut self, token: Token<'_>) -> Result<bool> {
        let found = self.current == token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, token: Token<'_>, wanted: &str) -> Result {
        if self.accept(token)? {
            Ok(())
        } else {
            self.unexpected(wanted)
        }
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let cause = format!("expected {wanted}, found {}", self.current);
        Err(refusal(self.line, cause))
    }
}
