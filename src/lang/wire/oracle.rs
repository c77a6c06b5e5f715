//! How a reference's oracle is asked and answers. `oracle.py`, `oracle.c` and `Oracle.java` are the other ends.

use anyhow::{Context, Result, bail};

use super::{Heard, LINE, Link, values};
use crate::model::input::Input;
use crate::model::oracle::{Draw, Oracle, OracleReply, OracleStop, Query};
use crate::model::value::Value;
use crate::sandbox::child::Launch;
use crate::sandbox::watchdog::Watchdog;
use crate::sandbox::{Scratch, Workspace};

/// An oracle in a process of its own.
pub struct PipedOracle {
    // First, so that it is killed before its folder goes.
    link: Link,
    scratch: Scratch,
}

impl PipedOracle {
    pub fn start(workspace: &Workspace, launch: &Launch, scratch: Scratch) -> Result<Self> {
        Ok(Self { link: Link::spawn(workspace, launch, &scratch)?, scratch })
    }
}

impl Oracle for PipedOracle {
    fn ask(&mut self, typed: &[Input], queries: &[Query<'_>], suggest: &str) -> Result<Vec<OracleReply>> {
        self.link.queue(LINE, &[&request(typed, queries, suggest)]);
        match self.link.receive(&mut Watchdog::for_tools().step(&self.scratch))? {
            Heard::Packet(_, packet) => answers(&packet),
            Heard::Over(limit) => bail!("the reference went over a limit ({limit:?})"),
            Heard::Gone => bail!("the reference cannot be run: {}", self.link.last_words()),
        }
    }
}

fn spell(input: &Input) -> String {
    match input {
        Input::Line(line) => format!("{line}\n"),
        _ => format!("{}\x04\n", input.text().unwrap_or("")),
    }
}

pub fn request(typed: &[Input], queries: &[Query<'_>], suggest: &str) -> Vec<u8> {
    let query = |query: &Query<'_>| {
        let draws = query.draws.iter().map(|draw| Value::Integer(*draw as i64)).collect();
        Value::List(vec![Value::List(draws), Value::Text(query.next.map(spell).unwrap_or_default())])
    };
    let (typed, queries) = (typed.iter().map(spell).collect(), queries.iter().map(query).collect());
    values::encode(&Value::List(vec![Value::text(suggest), Value::Text(typed), Value::List(queries)]))
}

pub fn answers(packet: &[u8]) -> Result<Vec<OracleReply>> {
    values::decode(packet)?
        .items()
        .iter()
        .map(answer)
        .collect::<Option<_>>()
        .context("the reference's answer cannot be read")
}

fn answer(answer: &Value) -> Option<OracleReply> {
    let [Value::Text(output), Value::Text(path), Value::Text(end), details @ ..] = answer.items() else { return None };
    let outcome = match (end.as_str(), details) {
        ("waits", suggestions) => OracleStop::Waits(suggestions.iter().map(Value::to_string).collect()),
        ("ends", []) => OracleStop::Ends,
        ("draws", [least, Value::Integer(options), site]) => {
            OracleStop::Draws(Draw { site: site.to_string(), options: *options as usize, least: least.integer() })
        }
        ("crashes", [why]) => OracleStop::Crashes(why.to_string()),
        _ => return None,
    };
    Some(OracleReply { output: output.replace("\r\n", "\n"), outcome, path: path.clone() })
}
