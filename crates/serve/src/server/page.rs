//! The web page. The files in `page/` are built from `web/` and committed, so that Cargo needs no Node.

use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::response::{IntoResponse, Response};

/// Nothing inline, nothing from elsewhere, no markup from strings and no framing.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

#[derive(Clone, Copy)]
pub(super) struct File {
    media_type: &'static str,
    content: &'static str,
}

pub(super) const INDEX: File =
    File { media_type: "text/html; charset=utf-8", content: include_str!("page/index.html") };

/// By path. They are the page's own business and no part of the API.
pub(super) const ASSETS: [(&str, File); 3] = [
    ("/assets/page.js", File { media_type: "text/javascript; charset=utf-8", content: include_str!("page/page.js") }),
    ("/assets/page.css", File { media_type: "text/css; charset=utf-8", content: include_str!("page/page.css") }),
    ("/assets/icon.svg", File { media_type: "image/svg+xml", content: include_str!("page/icon.svg") }),
];

impl IntoResponse for File {
    fn into_response(self) -> Response {
        let headers = [
            (CONTENT_TYPE, self.media_type),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // After an upgrade, an old script must not meet the new server.
            (CACHE_CONTROL, "no-cache"),
        ];
        (headers, self.content).into_response()
    }
}
