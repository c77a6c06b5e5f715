//! Reads the dates in Brightspace's names and Moodle's worksheet, which are written in the language of whoever downloads them.

use jiff::civil::DateTime;

/// An abbreviation that several languages have is read as in the first of them.
const MONTHS: [&str; 13] = [
    "january february march april may june july august september october november december",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "jan feb mrt apr mei jun jul aug sep okt nov dec",
    "januari februari mars april maj juni juli augusti september oktober november december",
    "januar februar marts april mai juni juli august september oktober november desember",
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    "ionawr chwefror mawrth ebrill mai mehefin gorffennaf awst medi hydref tachwedd rhagfyr",
    "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta \
     marraskuuta joulukuuta",
];
const SHORTEST_MONTH: usize = 3;
const MORNING: [&str; 6] = ["am", "a", "öö", "午前", "上午", "오전"];
const AFTERNOON: [&str; 6] = ["pm", "p", "ös", "午後", "下午", "오후"];
/// Words that stand between the numbers, and say nothing of the time of day.
const FILLERS: [&str; 18] =
    ["m", "h", "de", "del", "er", "at", "à", "om", "um", "kl", "klo", "uhr", "年", "月", "日", "년", "월", "일"];

/// `Feb 3, 2026 905 PM`, also with `9:05` or `9_05`, the day first, a 24-hour clock, or as `2026-02-03 2105`.
/// `None` wherever a reading would be a guess, as for `03.02.2026`.
pub fn time(text: &str) -> Option<DateTime> {
    let text = text.to_lowercase();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<i16> = numbers.map(|digits| digits.parse().ok()).collect::<Option<_>>()?;
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let (months, words): (Vec<&str>, Vec<&str>) = words.partition(|word| month(word).is_some());

    let (year, month, day, clock) = match (&months[..], &numbers[..]) {
        ([word], [day, year @ 2000..=2099, clock @ ..]) => (*year, month(word)?, *day, clock),
        ([], [year @ 2000..=2099, month, day, clock @ ..]) => (*year, *month, *day, clock),
        _ => return None,
    };
    let (hour, minute) = match *clock {
        [clock] => (clock / 100, clock % 100),
        [hour, minute] => (hour, minute),
        _ => return None,
    };

    let [month, day, hour, minute] = [month, day, hour_of_day(hour, &words)?, minute].map(i8::try_from);
    DateTime::new(year, month.ok()?, day.ok()?, hour.ok()?, minute.ok()?, 0, 0).ok()
}

/// Counted from 1.
fn month(word: &str) -> Option<i16> {
    if word.chars().count() < SHORTEST_MONTH {
        return None;
    }
    let mut names = MONTHS.iter().flat_map(|language| language.split(' ').zip(1..));
    names.find(|(name, _)| name.starts_with(word)).map(|(_, month)| month)
}

fn hour_of_day(hour: i16, words: &[&str]) -> Option<i16> {
    if !(1..=12).contains(&hour) {
        return Some(hour);
    }

    // Any other word may be the language's own for the afternoon.
    let others: Vec<&str> = words.iter().copied().filter(|word| !FILLERS.contains(word)).collect();
    match others[..] {
        [] => Some(hour),
        [word] if MORNING.contains(&word) => Some(hour % 12),
        [word] if AFTERNOON.contains(&word) => Some(hour % 12 + 12),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_in_its_own_language_or_not_at_all() {
        for (text, expected) in [
            ("Oct 1, 2026 905PM", "2026-10-01T21:05:00"),
            ("1 oktober 2026 1000", "2026-10-01T10:00:00"),
            ("1 mrt. 2026 9_05", "2026-03-01T09:05:00"),
            ("1er juil. 2026 21 h 05", "2026-07-01T21:05:00"),
            ("1 de ene. de 2026 905 p. m.", "2026-01-01T21:05:00"),
            ("1. marraskuuta 2026 klo 9.05", "2026-11-01T09:05:00"),
            ("1 Aralık 2026 1205 ÖÖ", "2026-12-01T00:05:00"),
            ("2026年10月1日 午後 905", "2026-10-01T21:05:00"),
            ("2026년 10월 1일 오후 905", "2026-10-01T21:05:00"),
            ("2026-10-01 1000", "2026-10-01T10:00:00"),
            ("01.10.2026 1000", ""),
            ("1 října 2026 1000", ""),
            ("1 Oct 2026 905 nm", ""),
            ("31 Feb 2026 905", ""),
        ] {
            assert_eq!(time(text).map(|time| time.to_string()).unwrap_or_default(), expected, "{text}");
        }
    }
}
