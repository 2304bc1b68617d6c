//! `GET /qr.svg?LINK`: a link as a QR code.

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use percent_encoding::percent_decode_str;
use qrcodegen::{QrCode, QrCodeEcc};

const MAX_LINK_BYTES: usize = 400;
/// The white border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

pub async fn serve(uri: Uri) -> Response {
    let link: Vec<u8> = percent_decode_str(uri.query().unwrap_or_default()).collect();
    let code =
        (link.len() <= MAX_LINK_BYTES).then(|| QrCode::encode_binary(&link, QrCodeEcc::Medium));
    let Some(Ok(code)) = code else {
        return (StatusCode::URI_TOO_LONG, "That link is too long.\n").into_response();
    };
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark: String = modules
        .filter(|&(x, y)| code.get_module(x, y))
        .map(|(x, y)| format!("M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE))
        .collect();
    let side = code.size() + 2 * QUIET_ZONE;
    let picture = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" shape-rendering="crispEdges"><path fill="white" d="M0 0h{side}v{side}H0z"/><path d="{dark}"/></svg>"#
    );
    ([(CONTENT_TYPE, "image/svg+xml")], picture).into_response()
}
