//! HTTP on the loopback address, for the one browser that has the token.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use tempfile::NamedTempFile;

use super::app::{App, lock};
use super::opener;
use super::routes::{self, Served};
use crate::base::interrupt;

const MOST_BODY_BYTES: usize = 32 << 20;
/// How often the reports are brought up to date, and how often after that has failed.
const PAUSES: [Duration; 2] = [Duration::from_millis(50), Duration::from_millis(1000)];
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Server {
    listener: TcpListener,
    gate: Gate,
}

/// Who may ask. The token is in the path, since a cookie would also go to every other port of this machine.
#[derive(Clone)]
struct Gate {
    port: u16,
    token: String,
    /// The page that leads the browser here, until it has come.
    way_in: Arc<Mutex<Option<NamedTempFile>>>,
}

impl Gate {
    fn refusal(&self, uri: &Uri, headers: &HeaderMap) -> Option<&'static str> {
        let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or(""));
        let host = text(header::HOST).unwrap_or("");
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        // Hashes are compared in constant time.
        let is_token = |given: &str| blake3::hash(given.as_bytes()) == blake3::hash(self.token.as_bytes());
        if !["127.0.0.1", "localhost"].contains(&name) || port != self.port.to_string() {
            Some("This server answers only under the address that nimgrade review printed.")
        } else if text(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
            Some("This server answers only its own pages.")
        } else if !uri.path().split('/').nth(1).is_some_and(is_token) {
            Some("Open the whole address that nimgrade review printed. It is a new one each time.")
        } else {
            None
        }
    }
}

impl Server {
    /// With port 0 the system chooses one.
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}. Pass another --port, or none"))?;
        listener.set_nonblocking(true)?;
        let token = uuid::Uuid::new_v4().simple().to_string();
        let gate = Gate { port: listener.local_addr()?.port(), token, way_in: Arc::default() };
        Ok(Self { listener, gate })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.gate.port, self.gate.token)
    }

    pub fn open_browser(&self, out: &Path) -> std::io::Result<()> {
        *lock(&self.gate.way_in) = Some(opener::open(&self.address(), out)?);
        Ok(())
    }

    /// Serves until Ctrl-C, and then finishes the reports.
    pub fn serve(self, app: App) -> Result<()> {
        let (app, way_in) = (Arc::new(app), self.gate.way_in.clone());
        let router = Router::new()
            .fallback(answer)
            .with_state(app.clone())
            .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
            .layer(middleware::from_fn_with_state(self.gate, guard));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let serving = std::thread::Builder::new().spawn(move || {
            runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await })
        })?;
        while !interrupt::raised() && !serving.is_finished() {
            // The pages say what went wrong.
            std::thread::sleep(PAUSES[usize::from(app.keep_up().is_err())]);
        }
        lock(&way_in).take();
        app.runner.stop();
        interrupt::despite(|| app.publish())
            .context("the decisions are saved, but the reports are behind. Run nimgrade grade again")?;
        anyhow::ensure!(interrupt::raised(), "the server has stopped");
        Ok(())
    }
}

async fn guard(State(gate): State<Gate>, request: Request, next: Next) -> Response {
    let mut response = match gate.refusal(request.uri(), request.headers()) {
        Some(refusal) => (StatusCode::FORBIDDEN, refusal).into_response(),
        None => {
            lock(&gate.way_in).take();
            next.run(request).await
        }
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn answer(
    State(app): State<Arc<App>>,
    method: Method,
    uri: Uri,
    Query(query): Query<routes::Parameters>,
    body: Bytes,
) -> Response {
    // Relative links need the slash after the token.
    let Some(name) = uri.path().splitn(3, '/').nth(2).map(str::to_owned) else {
        return Redirect::to(&format!("{}/", uri.path())).into_response();
    };
    let work = move || match method {
        Method::GET | Method::HEAD => Some(app.get(&name, &query)),
        Method::POST => Some(app.post(&name, &query, &body)),
        _ => None,
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(Some(Served::Content(status, kind, bytes))) => {
            (status, [(header::CONTENT_TYPE, kind)], bytes).into_response()
        }
        Ok(Some(Served::Download(bytes))) => ([(header::CONTENT_DISPOSITION, "attachment")], bytes).into_response(),
        Ok(Some(Served::Elsewhere(address))) => Redirect::to(&address).into_response(),
        Ok(None) => StatusCode::METHOD_NOT_ALLOWED.into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
