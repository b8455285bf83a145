//! The web client and the admin console, embedded in the binary.

use axum::Router;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use include_dir::{Dir, File, include_dir};
use sha2::{Digest, Sha256};

static ASSETS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets");
static CONSOLE: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/console");
static SDK: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/typescript/src");

/// Nothing inline, nothing from other hosts, and no way to turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Serves the page at `/` and its files under `/assets/`. It has no fallback, so it merges with any router.
pub fn router() -> Router {
    serve(assets())
}

/// Serves the console at `/` and its files under `/console/`, with the web client's under `/assets/` for it to use.
pub fn console_router() -> Router {
    let own = files(&CONSOLE).into_iter().map(|file| (url_path("console", file), file));
    serve(assets().filter(|(path, _)| path != "/").chain(own))
}

/// The pages import the SDK's source, which is plain JavaScript beside its types.
fn assets() -> impl Iterator<Item = (String, &'static File<'static>)> {
    let own = files(&ASSETS).into_iter().map(|file| (url_path("assets", file), file));
    let scripts = files(&SDK).into_iter().filter(|file| file.path().extension().is_some_and(|kind| kind == "js"));
    own.chain(scripts.map(|file| (url_path("assets/sdk/typescript/src", file), file)))
}

fn serve(files: impl Iterator<Item = (String, &'static File<'static>)>) -> Router {
    files.fold(Router::new(), |router, (path, file)| {
        let asset = Asset::new(file);
        router.route(&path, get(async move |headers: HeaderMap| asset.respond(&headers)))
    })
}

fn files(dir: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    dir.files().chain(dir.dirs().flat_map(files)).collect()
}

fn url_path(folder: &str, file: &File) -> String {
    match file.path().to_string_lossy().as_ref() {
        "index.html" => "/".to_owned(),
        path => format!("/{folder}/{path}"),
    }
}

fn content_type(file: &File) -> Option<&'static str> {
    match file.path().extension()?.to_str()? {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

#[derive(Clone)]
struct Asset {
    body: &'static [u8],
    content_type: &'static str,
    etag: String,
}

impl Asset {
    fn new(file: &'static File<'static>) -> Self {
        Self {
            body: file.contents(),
            content_type: content_type(file).unwrap_or("application/octet-stream"),
            etag: format!("\"{}\"", hex::encode(&Sha256::digest(file.contents())[..12])),
        }
    }

    fn respond(&self, request: &HeaderMap) -> Response {
        // Browsers ask again on each load, so that an upgrade never mixes old modules with new ones.
        let headers = [
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, &self.etag),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "no-referrer"),
        ];
        if request.get_all(header::IF_NONE_MATCH).iter().any(|tags| self.is_among(tags)) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else {
            (headers, [(header::CONTENT_TYPE, self.content_type)], self.body).into_response()
        }
    }

    /// A proxy that compresses marks the tag as weak, and it still matches.
    fn is_among(&self, tags: &HeaderValue) -> bool {
        tags.to_str().is_ok_and(|tags| tags.split(',').any(|tag| tag.trim().trim_start_matches("W/") == self.etag))
    }
}

#[cfg(test)]
mod tests {
    use axum::body::Body;
    use axum::http::Request;
    use tower::ServiceExt;

    use super::*;

    async fn fetch(path: &str, held: &str) -> Response {
        let request = Request::get(path).header(header::IF_NONE_MATCH, held).body(Body::empty()).unwrap();
        router().oneshot(request).await.unwrap()
    }

    #[tokio::test]
    async fn every_asset_is_served_with_a_known_type_under_the_policy() {
        for (path, file) in assets() {
            let response = fetch(&path, "\"other\"").await;
            assert_eq!(response.status(), StatusCode::OK);
            assert_eq!(response.headers()[header::CONTENT_TYPE].to_str().ok(), content_type(file), "{:?}", file.path());
            assert_eq!(response.headers()[header::CONTENT_SECURITY_POLICY], POLICY);
        }
    }

    #[tokio::test]
    async fn a_held_copy_is_not_sent_again() {
        let first = fetch("/", "").await;
        let etag = first.headers()[header::ETAG].to_str().unwrap();
        for held in [etag.to_owned(), format!("\"old\", W/{etag}")] {
            assert_eq!(fetch("/", &held).await.status(), StatusCode::NOT_MODIFIED);
        }
    }

    #[tokio::test]
    async fn other_paths_are_left_alone() {
        for path in ["/ws", "/assets/missing.js", "/assets/../Cargo.toml"] {
            assert_eq!(fetch(path, "").await.status(), StatusCode::NOT_FOUND);
        }
    }
}
