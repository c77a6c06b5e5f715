//! Method calls in the host. `host/Calls.java` is the other end.

use anyhow::Result;

use super::host::Host;
use super::trace;
use crate::lab::matches::Call;
use crate::program::{Answer, Callable, Stop, Target};

fn commas(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

impl Callable for Host<'_> {
    fn forget(&mut self) {
        self.standby.jvm = None;
    }

    fn call(&mut self, seed: u64, target: &Target, calls: &[Call]) -> Result<Vec<Answer>> {
        let Target { class, piles, player, construct } = target;
        let mut request = format!(
            "{seed}\n{class}\n{piles} {} {}",
            player.as_deref().unwrap_or("-"),
            if *construct { "construct" } else { "allocate" }
        );
        for call in calls {
            request +=
                &format!("\n{} {} {} {}", call.method.name(), commas(&call.piles), call.player, commas(&call.args));
        }
        let (stop, packets) = self.request(&request)?;
        let mut answers: Vec<Answer> =
            packets.iter().map(|packet| self.answer(&String::from_utf8_lossy(packet))).collect();
        if answers.len() < calls.len() {
            answers.push(Answer { piles: Vec::new(), player: 0, outcome: Err(stop.stop) });
        }
        answers.truncate(calls.len());
        Ok(answers)
    }
}

impl Host<'_> {
    fn answer(&self, packet: &str) -> Answer {
        let mut parts = packet.splitn(3, '\n');
        let mut next = || parts.next().unwrap_or("");
        let piles = next().trim_matches(['[', ']']).split(", ").filter_map(|size| size.parse().ok()).collect();
        let player = next();
        let outcome = next();
        let outcome = match outcome.strip_prefix('=') {
            Some(value) => Ok(value.replace("\r\n", "\n")),
            None => Err::<_, Stop>(trace::stop(self.build.crash(outcome.get(1..).unwrap_or("")))),
        };
        Answer { piles, player: player.parse().unwrap_or(i64::from(player == "true")), outcome }
    }
}
