//! The numbers in a reference, which is where its boundaries are.

use std::collections::BTreeSet;

use crate::judge::text::token::{self, Token};
use crate::model::source::SourceFile;
use crate::model::value::Value;

/// As code writes them, for arguments.
pub fn of_code(sources: &[SourceFile]) -> Vec<Value> {
    let words = sources.iter().flat_map(|file| file.text.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)));
    let numbers = words.filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).map(|word| word.replace('_', ""));
    let mut numbers: Vec<f64> = numbers.filter_map(|word| word.trim_end_matches(['L', 'f']).parse().ok()).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    numbers.into_iter().map(Value::Float).collect()
}

/// As prompts and messages write them, with their signs, for what is typed. The reference may be in any language.
pub fn of_text(sources: &[SourceFile]) -> Vec<f64> {
    let mut numbers = BTreeSet::new();
    for token in sources.iter().flat_map(|file| token::tokens(&file.text)) {
        if let Token::Number(number) = token {
            numbers.insert(number);
        }
    }
    numbers.iter().filter_map(|number| number.parse().ok()).chain([0.0]).collect()
}

/// Those that it compares with or gives a name.
pub fn thresholds(sources: &[SourceFile]) -> Vec<f64> {
    let compares = |tokens: &[Token]| match tokens {
        [Token::Word(name), Token::Sign('='), ..] => !name.contains(char::is_lowercase),
        [Token::Sign('<' | '>' | '=' | '!'), Token::Sign('='), ..] | [_, Token::Sign('<' | '>'), ..] => true,
        _ => matches!(tokens, [.., Token::Sign('<' | '>')]),
    };
    let tokens: Vec<Token> = sources.iter().flat_map(|file| token::tokens(&file.text)).collect();
    let numbers = tokens.windows(4).filter(|four| compares(four)).filter_map(|four| match &four[2] {
        Token::Number(number) => number.parse().ok(),
        _ => None,
    });
    numbers.collect()
}
