//! Reading the body of a form.

use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::StatusCode;

use super::fields::{Fields, Upload};
use super::origin::header;
use super::refusal::Refusal;

const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// The fields of a body of up to `limit` bytes.
pub(super) async fn read(request: Request, limit: usize) -> Result<Fields, Refusal> {
    let too_slow =
        |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "The form took too long to arrive.");
    tokio::time::timeout(LONGEST_WAIT, read_body(request, limit)).await.map_err(too_slow)?
}

async fn read_body(request: Request, limit: usize) -> Result<Fields, Refusal> {
    let (head, body) = request.into_parts();
    let bytes = to_bytes(body, limit).await.map_err(|_| {
        let reason = format!("This form takes at most {} KiB.", limit / 1024);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, reason)
    })?;
    let kind = header(&head.headers, "content-type").unwrap_or_default();
    if !kind.starts_with("multipart/") {
        return Ok(Fields::parse(&bytes));
    }
    let parts = read_parts(Request::from_parts(head, Body::from(bytes))).await;
    parts.ok_or_else(|| Refusal::new(StatusCode::BAD_REQUEST, "The form is damaged."))
}

async fn read_parts(request: Request) -> Option<Fields> {
    let mut form = Multipart::from_request(request, &()).await.ok()?;
    let mut fields = Fields::default();
    while let Some(part) = form.next_field().await.ok()? {
        let field = part.name().unwrap_or_default().to_owned();
        let file_name = part.file_name().map(str::to_owned);
        let bytes = part.bytes().await.ok()?;
        match file_name {
            None => fields.pairs.push((field, String::from_utf8_lossy(&bytes).into_owned())),
            // A file control in which nothing was chosen.
            Some(name) if name.is_empty() => {}
            Some(name) => fields.uploads.push(Upload { field, name, bytes }),
        }
    }
    Some(fields)
}
