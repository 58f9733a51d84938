//! The bodies of requests and of answers, which are held within one limit on memory.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use super::refusal::Refusal;
use super::room::Lease;

/// The memory of all bodies, apart from the start of each.
pub(super) const ROOM: usize = 192 << 20;
/// The start of a body is not counted, so that small forms and pages always pass. The limit on
/// connections bounds it.
const UNCOUNTED: usize = 64 << 10;
/// The longest wait for more of a body, and for all of it.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
const LONGEST_ARRIVAL: Duration = Duration::from_secs(60);

/// The body of a request, of up to `limit` bytes. They are counted as they come, against the
/// [`Lease`] among its extensions, so that a length which is only announced takes nothing.
pub(super) async fn read(request: &mut Request, limit: usize) -> Result<Bytes, Refusal> {
    let lease = request.extensions().get::<Arc<Lease>>().cloned().expect("the gate gives a lease");
    let too_slow =
        |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "The request took too long to arrive.");
    let damaged = |_| Refusal::new(StatusCode::BAD_REQUEST, "The request was cut short.");
    let deadline = Instant::now() + LONGEST_ARRIVAL;
    let next_deadline = || deadline.min(Instant::now() + LONGEST_SILENCE);

    let mut bytes = Vec::new();
    let body = request.body_mut();
    while let Some(frame) = timeout_at(next_deadline(), body.frame()).await.map_err(too_slow)? {
        let Ok(piece) = frame.map_err(damaged)?.into_data() else { continue };
        let length = bytes.len() + piece.len();
        if length > limit {
            let reason = format!("This address takes at most {} KiB.", limit / 1024);
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, reason));
        }
        if length > UNCOUNTED {
            lease.grow(length - bytes.len().max(UNCOUNTED))?;
        }
        bytes.extend_from_slice(&piece);
    }
    lease.settle();
    Ok(bytes.into())
}

/// The response, whose body holds `lease` until the client has taken all of it.
pub(super) async fn held(response: Response, lease: Lease) -> Result<Response, Refusal> {
    struct Held(Bytes, #[expect(dead_code, reason = "it is only dropped")] Lease);
    impl AsRef<[u8]> for Held {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }

    let counted = (response.body().size_hint().lower() as usize).saturating_sub(UNCOUNTED);
    if counted == 0 {
        return Ok(response);
    }
    lease.grow(counted)?;
    let (head, body) = response.into_parts();
    let bytes = body.collect().await.map_err(Refusal::failure)?.to_bytes();
    Ok(Response::from_parts(head, Body::from(Bytes::from_owner(Held(bytes, lease)))))
}
