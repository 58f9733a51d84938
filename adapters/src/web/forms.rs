//! Reading the body of a form.

use axum::body::Body;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::StatusCode;

use super::bodies;
use super::fields::{Fields, MOST_FIELDS, Upload};
use super::origin::header;
use super::refusal::Refusal;

/// Decoding a longer one would hold up the few threads that serve every connection.
const LONGEST_QUICK_FORM: usize = 64 << 10;

/// The fields of a body of up to `limit` bytes.
pub(super) async fn read(mut request: Request, limit: usize) -> Result<Fields, Refusal> {
    let damaged = || Refusal::new(StatusCode::BAD_REQUEST, "The form is damaged.");
    let bytes = bodies::read(&mut request, limit).await?;
    if !header(request.headers(), "content-type").is_some_and(|it| it.starts_with("multipart/")) {
        // A field takes far more memory than its text, so they are counted before they are made.
        check_count(bytes.split(|&byte| byte == b'&').filter(|pair| !pair.is_empty()).count())?;
        if bytes.len() <= LONGEST_QUICK_FORM {
            return Ok(Fields::parse(&bytes));
        }
        let parsed = tokio::task::spawn_blocking(move || Fields::parse(&bytes)).await;
        return parsed.map_err(|_| damaged());
    }
    *request.body_mut() = Body::from(bytes);
    DefaultBodyLimit::disable().apply(&mut request);
    let fields = read_parts(request).await.ok_or_else(damaged)?;
    check_count(fields.pairs.len() + fields.uploads.len()).map(|()| fields)
}

pub(super) fn check_count(fields: usize) -> Result<(), Refusal> {
    if fields > MOST_FIELDS {
        return Err(Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "The request has too many fields.",
        ));
    }
    Ok(())
}

/// It stops once there are too many.
async fn read_parts(request: Request) -> Option<Fields> {
    let mut form = Multipart::from_request(request, &()).await.ok()?;
    let mut fields = Fields::default();
    while fields.pairs.len() + fields.uploads.len() <= MOST_FIELDS
        && let Some(part) = form.next_field().await.ok()?
    {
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
