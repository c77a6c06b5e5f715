//! The decisions on a program's own points: its faults, its review, and an edited copy.

use super::{Need, Sheet, Terms};
use crate::base::text;
use crate::class::decisions::{Change, InForce, Ruling, Rulings, Topic};
use crate::class::digest::FaultGroup;
use crate::model::code;
use crate::model::points::Points;
use crate::model::result::Status;
use crate::model::wording::Wording;

impl<'a> Terms<'a> {
    pub(super) fn settle_program(&self, sheet: &mut Sheet<'a>) {
        let digest = sheet.work.digest;
        let edit = sheet.own(&Topic::Edit).filter(|_| sheet.work.is_edited);
        sheet.decided.edit = edit.map(|ruling| ruling.edit.clone()).unwrap_or_default();
        if let Some((score, comment)) = sheet.own(&Topic::Score).and_then(|ruling| Some((ruling.points?, &ruling.text)))
        {
            sheet.decided.score_is_set = true;
            return sheet.step(format!("The program's score is set to {score}"), score - sheet.points, comment);
        }
        let question = || digest.reason.clone().unwrap_or_default();
        let answer = sheet.own(&Topic::Review);
        let (mut is_granted, mut open) = (false, digest.open);
        match (digest.status, answer) {
            (Status::Graded, _) => {}
            (Status::Error, _) => return sheet.questions.push((Need::Error, question())),
            (Status::Review, None) => sheet.questions.push((Need::Review, question())),
            (Status::Review, Some(answer)) => is_granted = answer.granted == Some(true),
        }
        for fault in digest.faults.iter().filter(|fault| fault.code != code::UNREADABLE) {
            self.charge(fault, sheet);
        }
        // Where all that was lost is open, a waiver has already given some of it back.
        open = open.min(self.lab.max_score() - sheet.points).max(Points::default());
        match answer.filter(|_| digest.status == Status::Review) {
            Some(answer) if is_granted => sheet.step("Reviewed, and the open points are given", open, &answer.text),
            Some(answer) => sheet.step("Reviewed, and the score so far stands", Points::default(), &answer.text),
            None => sheet.open = open,
        }
        if let Some(Ruling { points, text, .. }) = edit {
            sheet.step("An edited copy is graded", Points::default() - points.unwrap_or_default(), text);
        }
    }

    /// Neither the lab's price nor a person has said what the mended copy is worth.
    pub(super) fn is_open_near_miss(&self, sheet: &mut Sheet<'a>) -> bool {
        let is_unpriced = sheet.work.digest.mended.is_some() && self.lab.hints.price_per_edit.is_none();
        is_unpriced && [Topic::NearMiss, Topic::Edit, Topic::Score].iter().all(|topic| sheet.own(topic).is_none())
    }

    /// A student's own ruling beats the class's, and one on a message beats one on the whole code.
    fn charge(&self, fault: &'a FaultGroup, sheet: &mut Sheet<'a>) {
        let FaultGroup { code, cost, .. } = *fault;
        let (own, class) = (priced(&sheet.own, fault), priced(&self.class, fault));
        let accepted = self.accepted(fault, sheet);
        if own.is_empty() && class.is_empty() && accepted.is_empty() {
            return;
        }
        let mut comments = Vec::new();
        let mut heed = |found: &[(Option<&str>, InForce<'a>)], message: Option<&str>| {
            let ruling = sheet.heed(found.iter().find(|(about, _)| *about == message)?.1)?;
            comments.extend(Some(ruling.text.as_str()).filter(|text| !text.is_empty()));
            ruling.points
        };
        let mut charged = heed(&own, None).unwrap_or_else(|| {
            let (mut ruled, mut rest) = (Points::default(), None);
            for (message, cost) in &fault.messages {
                match heed(&own, Some(message)).or_else(|| heed(&class, Some(message))) {
                    Some(points) => ruled = ruled + points,
                    None => rest = Some(rest.unwrap_or_default() + *cost),
                }
            }
            ruled + rest.map(|rest| heed(&class, None).unwrap_or(rest)).unwrap_or_default()
        });
        let mut what = format!("{code} costs {}", text::count(charged, "point"));
        if !accepted.is_empty() && charged.min(cost) > Points::default() {
            let left = fault.cost_without(|wording| accepted.contains(&wording));
            charged = Points::from(charged.value() * left.value() / cost.value());
            let lines = text::count(fault.wordings().len(), "differing line");
            what = format!("{code}: {} of {lines} accepted", accepted.len());
        } else if charged == Points::default() {
            what = format!("{code} is waived");
        }
        if charged != cost {
            sheet.decided.charged.insert(code, charged);
            sheet.step(what, cost - charged, &comments.join(" "));
        }
    }

    /// Those of a fault's differing lines that are accepted.
    fn accepted(&self, fault: &'a FaultGroup, sheet: &mut Sheet<'a>) -> Vec<&'a Wording> {
        let mut accepted = Vec::new();
        for wording in fault.wordings() {
            let rulings: Vec<InForce<'a>> =
                covering(&sheet.own, wording).chain(covering(&self.class, wording)).collect();
            if rulings.into_iter().any(|in_force| sheet.heed(in_force).is_some()) {
                accepted.push(wording);
            }
        }
        accepted
    }
}

fn covering<'a>(rulings: &Rulings<'a>, wording: &Wording) -> impl Iterator<Item = InForce<'a>> {
    let covers = |in_force: &InForce<'_>| matches!(&in_force.change.topic, Topic::Wording(own) if own.covers(wording));
    rulings.values().copied().filter(covers)
}

/// The wording under which `wording` is accepted, which may have `#` for more of its numbers.
pub fn accepted_as<'a>(rulings: &Rulings<'a>, wording: &Wording) -> Option<&'a Wording> {
    covering(rulings, wording).find_map(|in_force| match in_force.change {
        Change { topic: Topic::Wording(accepted), ruling: Some(_), .. } => Some(accepted),
        _ => None,
    })
}

/// The rulings on a fault's code, each with the message that it is limited to.
fn priced<'a>(rulings: &Rulings<'a>, fault: &FaultGroup) -> Vec<(Option<&'a str>, InForce<'a>)> {
    let of_code = |in_force: &InForce<'a>| match &in_force.change.topic {
        Topic::Fault { code, message } if code == fault.code.name() => Some((message.as_deref(), *in_force)),
        _ => None,
    };
    rulings.values().filter_map(of_code).collect()
}
