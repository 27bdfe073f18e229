//! The table for documents. Names from the results stay text in both languages.

use itertools::Itertools;

use super::{Column, Table};

pub(super) fn markdown(table: &Table) -> String {
    let line = |cell: &dyn Fn(&Column) -> String| {
        format!("| {} |", table.columns.iter().map(cell).join(" | "))
    };
    let mut lines = vec![
        line(&|column| column.heading.into()),
        line(&|column| if column.is_text { "---" } else { "---:" }.into()),
    ];
    for row in 0..table.gaps.len() {
        lines.push(line(&|column| match &column.cells[row] {
            name if column.is_text => escape_markdown(name),
            figure => figure.replace('*', r"\*"),
        }));
    }
    lines.push(String::new());
    lines.extend(table.notes.iter().map(|note| escape_markdown(note)));
    lines.join("\n")
}

pub(super) fn latex(table: &Table) -> String {
    let line = |cell: &dyn Fn(&Column) -> String| {
        format!(r"{} \\", table.columns.iter().map(cell).join(" & "))
    };
    let alignments = (table.columns.iter()).map(|column| if column.is_text { 'l' } else { 'r' });
    let mut lines = vec![
        r"% Needs \usepackage{booktabs}".to_owned(),
        format!(r"\begin{{tabular}}{{{}}}", alignments.format("")),
        r"\toprule".to_owned(),
        line(&|column| column.heading.into()),
        r"\midrule".to_owned(),
    ];
    for (row, has_gap) in table.gaps.iter().enumerate() {
        lines.extend(has_gap.then(|| r"\addlinespace".to_owned()));
        lines.push(line(&|column| escape_latex(&column.cells[row])));
    }
    lines.extend([r"\bottomrule", r"\end{tabular}"].map(String::from));
    lines.extend((table.notes.iter()).map(|note| format!("% {}", escape_latex(note))));
    lines.join("\n")
}

fn escape_markdown(text: &str) -> String {
    let escape = |character| match character {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => {
            format!(r"\{character}")
        }
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

fn escape_latex(text: &str) -> String {
    let escape = |(before, character)| match character {
        // Two of these in a row would become a dash or a quotation mark.
        '-' | '\'' | ',' if before == character => format!("{{}}{character}"),
        '`' => r"\textasciigrave{}".to_owned(),
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!(r"\{character}"),
        // At the start of a row, these would be taken for arguments of the line break before it.
        '[' | '*' => format!("{{{character}}}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        _ => character.to_string(),
    };
    (" ".chars().chain(text.chars()).tuple_windows().map(escape)).collect()
}
