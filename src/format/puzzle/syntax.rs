//! One grammar for the formats that are lists of statements: `letting n be 8`, `n = 8;`,
//! `{"n": 8}` and `board(8).` each give a name and a value.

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

/// How a file writes its statements. It cannot mix facts with assignments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Assignments,
    Json,
    /// The value of an ASP fact is the list of its arguments.
    Facts,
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

pub(super) fn statements(text: &str) -> Result<(Style, Vec<Statement<'_>>)> {
    let (mut style, percent_star) = match starts_with_a_fact(text) {
        true => (Style::Facts, PercentStar::Block),
        false => (Style::Assignments, PercentStar::Line),
    };
    let mut tokens = Tokens::new(text, percent_star)?;
    let mut statements = Vec::new();
    if tokens.accept(Token::Sign('{'))? {
        style = Style::Json;
        while !tokens.accept(Token::Sign('}'))? {
            statements.push(tokens.member()?);
            tokens.separator('}')?;
        }
        tokens.expect(Token::End, "nothing more")?;
    }
    while tokens.current != Token::End {
        match tokens.current {
            Token::Word("language") => tokens.language()?,
            _ => statements.push(tokens.statement(statements.is_empty(), &mut style)?),
        }
    }
    Ok((style, statements))
}

/// Either reading counts, as the file may start with a block comment or be cut off in one.
fn starts_with_a_fact(text: &str) -> bool {
    let second_token = |percent_star| {
        let mut tokens = Tokens::new(text, percent_star).ok()?;
        matches!(tokens.current, Token::Word(_)).then(|| tokens.advance().ok())??;
        Some(tokens.current)
    };
    [PercentStar::Block, PercentStar::Line]
        .map(second_token)
        .contains(&Some(Token::Sign('(')))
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

    fn member(&mut self) -> Result<Statement<'a>> {
        let (Token::Quoted(name), line) = (self.current, self.line) else {
            return self.unexpected("a key in double quotes");
        };
        self.advance()?;
        self.expect(Token::Sign(':'), "':'")?;
        // PyCSP3 writes an absent list as null.
        let shape = Shape::List(Vec::new());
        let value = match self.accept(Token::Word("null"))? {
            true => Value { shape, line },
            false => self.value(0)?,
        };
        Ok(Statement { name, value, line })
    }

    fn statement(&mut self, is_first: bool, style: &mut Style) -> Result<Statement<'a>> {
        self.accept(Token::Word("letting"))?;
        let (Token::Word(name), line) = (self.current, self.line) else {
            return self.unexpected("a statement such as `n = 8`, or a board of Q, X and dots");
        };
        self.advance()?;
        let is_fact = self.current == Token::Sign('(');
        if !is_fact && !self.accept(Token::Word("be"))? {
            let wanted = format!("'=' or '(' after {}", Token::Word(name));
            self.expect(Token::Sign('='), &wanted)?;
        }
        match (is_fact, *style == Style::Facts) {
            (true, _) if is_first => *style = Style::Facts,
            (true, false) => return Err(refusal(line, "an ASP fact cannot follow assignments")),
            (false, true) => return Err(refusal(line, "an assignment cannot follow ASP facts")),
            _ => {}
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
            if close == ']' && self.accept(Token::Sign(';'))? {
                self.index_domain(items.len())?;
                self.expect(Token::Sign(']'), "']'")?;
                break;
            }
            items.push(self.value(nesting + 1)?);
            if self.current != Token::Sign(';') {
                self.separator(close)?;
            }
        }
        Ok(items)
    }

    /// Essence' may end a list with its indices, as in `[5, 7; int(1..2)]`.
    fn index_domain(&mut self, length: usize) -> Result {
        self.expect(Token::Word("int"), "'int' after ';'")?;
        self.expect(Token::Sign('('), "'('")?;
        let first = self.number()?;
        self.expect(Token::To, "'..'")?;
        if self.number()?.saturating_add(1).saturating_sub(first) != length {
            let cause = format!("the indices do not fit a list of {length}");
            return Err(refusal(self.line, cause));
        }
        self.expect(Token::Sign(')'), "')'")
    }

    fn number(&mut self) -> Result<usize> {
        let Token::Number(number) = self.current else {
            return self.unexpected("a whole number from 0 up");
        };
        self.advance()?;
        Ok(number)
    }

    /// A comma, which may be left out before `close`.
    fn separator(&mut self, close: char) -> Result {
        if self.current == Token::Sign(close) {
            return Ok(());
        }
        self.expect(Token::Sign(','), &format!("',' or '{close}'"))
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
