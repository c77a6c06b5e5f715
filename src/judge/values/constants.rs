//! The numbers in a reference, which is where its boundaries are.

use std::collections::{BTreeMap, BTreeSet};

use crate::judge::text::token::{self, Token};
use crate::lang;
use crate::lang::syntax::tokens::SourceToken::{self, Sign, Word};
use crate::model::source::SourceFile;
use crate::model::value::Value;

/// A wrong way to round often agrees with the right one at the first step.
const STEPS: [u32; 3] = [1, 2, 3];
/// The steps of a smaller one are met by chance.
const LEAST_DIVISOR: u32 = 7;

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

/// The first multiples of each number that it divides by. A fee for each started hour changes there.
pub fn steps(sources: &[SourceFile]) -> Vec<f64> {
    let read = sources.iter().filter_map(|file| Some(lang::of_file(&file.path)?.syntax().tokens(&file.text)));
    let tokens: Vec<SourceToken<'_>> = read.flatten().collect();
    let (mut named, mut divisors) = (BTreeMap::new(), Vec::new());
    for at in 0..tokens.len() {
        match tokens[at..] {
            [Word(name), Sign('='), Word(number), ..] | [Word("define"), Word(name), Word(number), ..] => {
                named.insert(name, number);
            }
            [Sign('/' | '%'), Word(divisor), ..]
            | [Sign('/' | '%'), Sign('='), Word(divisor), ..]
            | [Word("divmod" | "floorDiv" | "floorMod"), Sign('('), _, Sign(','), Word(divisor), ..] => {
                divisors.push(divisor);
            }
            _ => {}
        }
    }

    let numbers = divisors.iter().filter_map(|word| named.get(word).unwrap_or(word).parse::<u32>().ok());
    let large = numbers.filter(|divisor| *divisor >= LEAST_DIVISOR);
    large.flat_map(|divisor| STEPS.map(|step| f64::from(step) * f64::from(divisor))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_the_multiples_of_what_the_code_divides_by() {
        for (path, text, wanted) in [
            ("a.py", "hours = (minutes + 59) // 60", &[60.0, 120.0, 180.0][..]),
            ("a.py", "boxes, rest = divmod(eggs, 12)", &[12.0, 24.0, 36.0]),
            ("a.c", "#define WEEK 7\nint f(int days) { return days % WEEK; }", &[7.0, 14.0, 21.0]),
            ("A.java", "class A { int LOT = 25; double f(int n) { return n /= LOT; } }", &[25.0, 50.0, 75.0]),
            ("a.c", "// 60 a day\nint f(int n) { printf(\"%10d\", n / 2); }", &[]),
        ] {
            assert_eq!(steps(&[SourceFile { path: path.into(), text: text.into() }]), wanted, "{text}");
        }
    }
}
