//! What a reading statement says of the line that it takes. C reads nonsense without a crash, so no run could tell.

use std::collections::BTreeSet;

use super::form::{Field, Shape};
use super::walk::Branch;
use crate::lang::probe::Sketch;

/// `None` if the statement takes a whole line, or does not say.
pub fn shape_at(sketch: &Sketch<'_>, site: usize) -> Option<Shape> {
    let statement = sketch.source_of(site);
    if let Some((_, arguments)) = statement.split_once("scanf").filter(|(before, _)| !before.ends_with('s')) {
        return of_format(arguments.split('"').nth(1)?);
    }
    if statement.split_once("cin").is_some_and(|(_, rest)| rest.trim_start().starts_with(">>")) {
        return of_stream(sketch, site);
    }
    let methods = [
        (["extInt()", "extLong()", "extShort()"], Field::Whole),
        (["extDouble()", "extFloat()", "extBigDecimal()"], Field::Decimal),
    ];
    let (_, field) = methods.into_iter().find(|(names, _)| names.iter().any(|name| statement.contains(name)))?;
    Some(Shape(vec![field]))
}

/// The most fields that any statement reads from a file at once.
pub fn row_of_file(sketch: &Sketch<'_>) -> Option<Shape> {
    let shape = |site: usize| match sketch.source_of(site) {
        statement if statement.contains("fscanf") => shape_at(sketch, site),
        statement if !statement.contains("cin") => of_stream(sketch, site),
        _ => None,
    };
    (0..sketch.sites.len())
        .filter_map(shape)
        .filter(|_| sketch.program.language.is_native())
        .max_by_key(|it| it.0.len())
}

fn of_stream(sketch: &Sketch<'_>, site: usize) -> Option<Shape> {
    let targets = sketch.source_of(site).split(">>").skip(1);
    let fields: Vec<Field> =
        targets.map(|target| declared(&sketch.file_of(site).text, target)).collect::<Option<_>>()?;
    (!fields.is_empty()).then(|| Shape::joined(&fields, " "))
}

/// Whether a test holds what it reads against this word. That may show in no run, as a name does not without its password.
pub fn is_compared_with(sketch: &Sketch<'_>, site: usize, word: &str) -> bool {
    let tests = |name: &String| {
        let spellings =
            [format!("{name}.equals(\"{word}\")"), format!("{name}==\"{word}\""), format!("strcmp({name},\"{word}\")")];
        (0..sketch.sites.len()).any(|at| {
            let code = sketch.source_of(at).replace(' ', "").replace('\'', "\"");
            sketch.sites[at].routine == sketch.sites[site].routine && spellings.iter().any(|it| code.contains(it))
        })
    };
    let target = sketch.sites[site].changes.iter();
    // A variable that takes other lines too says nothing of this one.
    let is_its_own = |name: &&String| sketch.sites.iter().filter(|it| it.changes.contains(*name)).count() == 1;
    target.filter(is_its_own).any(tests)
}

/// Whether a turn puts something into a collection, which may show only much later.
pub fn stores(sketch: &Sketch<'_>, way: &BTreeSet<Branch>) -> bool {
    let stores = |site: usize| {
        [".append(", ".add(", ".put(", ".push_back(", "] = "].iter().any(|it| sketch.source_of(site).contains(it))
    };
    way.iter().any(|branch| matches!(branch, Branch::Runs(site) if stores(*site)))
}

/// Whether it takes one character at a time.
pub fn takes_characters(sketch: &Sketch<'_>, site: usize) -> bool {
    ["getchar(", "getc(", "cin.get(", "in.read()"].iter().any(|call| sketch.source_of(site).contains(call))
}

/// Whether it reads up to a space only.
pub fn takes_one_word(sketch: &Sketch<'_>, site: usize) -> bool {
    sketch.source_of(site).contains(".next()") || shape_at(sketch, site).is_some()
}

fn of_format(format: &str) -> Option<Shape> {
    let (mut fields, format) = (Vec::new(), format.replace("\\n", " ").replace("%*c", ""));
    let mut pieces = format.split('%');
    fields.extend(pieces.next().map(str::trim).filter(|text| !text.is_empty()).map(|it| Field::Fixed(it.to_owned())));
    for piece in pieces {
        let conversion = piece.trim_start_matches(|c: char| c.is_ascii_digit() || "lhzL".contains(c));
        let (letter, after) = conversion.split_at_checked(1)?;
        fields.push(match letter {
            "d" | "i" | "u" => Field::Whole,
            "f" | "g" | "e" => Field::Decimal,
            "s" => Field::Word,
            "c" => Field::Letter,
            _ => return None,
        });
        fields.push(Field::Fixed(if after.trim().is_empty() { " " } else { after }.to_owned()));
    }
    fields.pop_if(|last| *last == Field::Fixed(" ".to_owned()));
    (!fields.is_empty()).then_some(Shape(fields))
}

/// By the type of the first declaration of a variable, an array or a member.
fn declared(source: &str, target: &str) -> Option<Field> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let path = target.split(['[', ')', ';', '&', '|']).next()?;
    let member = target.split([')', ';']).next()?.rsplit_once('.').map(|(_, member)| member);
    let name = member.unwrap_or(path).split(|c| !is_name(c)).rfind(|word| !word.is_empty())?;
    let type_in = |statement: &str| {
        let words = Vec::from_iter(statement.split(|c| !is_name(c)).filter(|word| !word.is_empty()));
        let before = &words[..words.iter().position(|word| *word == name)?];
        before.iter().rev().find_map(|word| match *word {
            "int" | "long" | "short" | "unsigned" | "size_t" => Some(Field::Whole),
            "double" | "float" => Some(Field::Decimal),
            "char" if !statement.contains(&format!("{name}[")) => Some(Field::Letter),
            "char" | "string" => Some(Field::Word),
            _ => None,
        })
    };
    source.lines().filter_map(|line| line.split("//").next()).flat_map(|line| line.split([';', '{'])).find_map(type_in)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_gives_the_fields_of_a_line() {
        for (format, line) in [("%d%d", "7 7"), (" %c", "q"), ("%lf:%19s\\n", "7:tea"), ("%d, %ld%*c", "7, 7")] {
            assert_eq!(of_format(format).unwrap().line("7"), line);
        }
        assert_eq!(of_format("%[^\\n]"), None);
    }

    #[test]
    fn a_stream_reads_what_is_declared() {
        let source =
            "struct Row { double price; };\nint main() {\n int n, marks[9]; char name[9], sign; std::string word;";
        for (target, field) in [
            (" marks[at];", Field::Whole),
            (" rows[at].price)", Field::Decimal),
            (" sign ", Field::Letter),
            (" name;", Field::Word),
            ("word", Field::Word),
        ] {
            assert_eq!(declared(source, target), Some(field), "{target}");
        }
    }
}
