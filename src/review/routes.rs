//! What each address of the app answers. No part of an address is ever taken for a file's path.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};
use axum::http::StatusCode;
use serde_json::json;

use super::app::App;
use super::decide::{Confirmation, Overtaken};
use super::form::Form;
use super::views;
use crate::class::gradebook::Gradebook;
use crate::report::class::{FEEDBACK_ZIP, GRADES, RESULTS};

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const JSON: &str = "application/json";
const DECISIONS: &str = "decisions.jsonl";
const SCRIPTS: [(&str, &str); 6] = [
    ("app.js", include_str!("pages/app.js")),
    ("drafts.js", include_str!("pages/drafts.js")),
    ("navigation.js", include_str!("pages/navigation.js")),
    ("page.js", include_str!("pages/page.js")),
    ("workshop.js", include_str!("pages/workshop.js")),
    ("table.js", include_str!("../report/pages/table.js")),
];

pub type Parameters = HashMap<String, String>;

pub enum Served {
    Content(StatusCode, &'static str, Vec<u8>),
    Download(Vec<u8>),
    Elsewhere(String),
}

fn content(kind: &'static str, text: impl Into<Vec<u8>>) -> Served {
    Served::Content(StatusCode::OK, kind, text.into())
}

impl App {
    pub(super) fn get(&self, name: &str, query: &Parameters) -> Served {
        let trouble = |status, problem: &str| Served::Content(status, HTML, views::trouble(problem).into());
        match self.find(name, query) {
            Ok(Some(answer)) => answer,
            Ok(None) => trouble(StatusCode::NOT_FOUND, "There is no such page."),
            Err(error) => trouble(StatusCode::SERVICE_UNAVAILABLE, &format!("{error:#}")),
        }
    }

    fn find(&self, name: &str, query: &Parameters) -> Result<Option<Served>> {
        if let Some((_, script)) = SCRIPTS.iter().find(|(own, _)| *own == name) {
            return Ok(Some(content(SCRIPT, *script)));
        }

        let state = match (name, query.get("id")) {
            ("student", Some(page)) => self.current_for(page)?,
            _ => self.current()?,
        };
        let upload = state.assignment().gradebook.as_ref().map(Gradebook::upload_name);
        if let Some(report) =
            [GRADES, RESULTS, FEEDBACK_ZIP].into_iter().chain(upload.as_deref()).find(|own| *own == name)
        {
            drop(state);
            self.publish()?;
            let path = self.settings.out.join(report);
            return Ok(Some(Served::Download(
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?,
            )));
        }
        let view = views::View { state: &state, grader: &self.settings.grader, query };
        Ok(match name {
            DECISIONS => Some(Served::Download(state.marking.journal.export()?.into())),
            "next" => Some(Served::Elsewhere(view.next())),
            _ => view.page(name)?.map(|page| content(HTML, page)),
        })
    }

    pub(super) fn post(&self, name: &str, query: &Parameters, body: &[u8]) -> Served {
        let form = || serde_json::from_slice::<Form>(body).context("The request holds no form");
        let said = |said: String| json!({ "said": said });
        let answer = match name {
            "decide" => form().and_then(|form| self.decide(&form)).map(|reply| match reply {
                Confirmation::Said(text) => said(text),
                Confirmation::Asks(html) => json!({ "html": html }),
            }),
            "preview" => {
                form().and_then(|form| views::preview(&self.consider(&form)?)).map(|html| json!({ "html": html }))
            }
            "play" => form().and_then(|form| self.play(&form)).map(|dialogue| json!(dialogue)),
            "merge" => self.merge(query.get("name").map_or("The file", String::as_str), body).map(said),
            "regrade" => self.read_again(true).map(|()| said("The lab and the download were read again.".to_owned())),
            _ => {
                return Served::Content(
                    StatusCode::NOT_FOUND,
                    JSON,
                    said("There is no such action.".to_owned()).to_string().into(),
                );
            }
        };
        let (status, answer) = match answer {
            Ok(answer) => (StatusCode::OK, answer),
            Err(error) if error.is::<Overtaken>() => (StatusCode::CONFLICT, said(error.to_string())),
            Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, said(format!("{error:#}"))),
        };
        Served::Content(status, JSON, answer.to_string().into())
    }
}
