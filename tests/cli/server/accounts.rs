//! Joining and logging in, and what keeps an account its owner's.

use serde_json::json;

use super::{PASSWORD, Server, contest};
use crate::leaderboard::sized;

#[test]
fn joining_takes_the_code_a_free_name_and_a_long_password() {
    let project = contest("");
    project.write("contest.toml", "join-code = 'birdie'");
    let Some(server) = Server::start(&project) else { return };
    let join = |name: &str, password: &str, code: &str| {
        server.post(
            "",
            "/api/accounts",
            json!({"name": name, "password": password, "join_code": code}),
        )
    };
    join("sample", PASSWORD, "").refuses(403, "needs its join code");
    join("sample", PASSWORD, "bogey").refuses(403, "not the join code");
    join("sample", "short", "birdie").refuses(400, "8 to 256");
    for name in ["", " ", "\u{3164}", "a\nb", "a\u{202e}b", "a\u{200d}b", &"x".repeat(65)] {
        join(name, PASSWORD, "birdie").refuses(400, "a name");
    }
    join(" Sample  one ", PASSWORD, "birdie").is(201);
    join("caf\u{e9}", PASSWORD, "birdie").is(201);
    for alike in [
        "sampleONE",
        "ｓample one",
        "sample one\u{ffa0}\u{e0100}",
        "cafe\u{301}",
        "Sample\u{a0}one",
        "S\u{430}mple \u{39f}ne",
        "SampIe 0ne",
        "Sarnple one",
        "\u{421}AF\u{c9}",
    ] {
        join(alike, PASSWORD, "birdie").refuses(409, "taken");
    }
    for unlike in ["cafe", "sample two", "\u{43a}\u{430}\u{444}\u{435}"] {
        join(unlike, PASSWORD, "birdie").is(201);
    }
    server.log_in("sample one", "another password").refuses(401, "wrong");
    server.log_in("nobody", PASSWORD).refuses(401, "wrong");
    let session = server.log_in("sample one", PASSWORD).is(200);
    assert_eq!(session.json()["name"], "Sample one");

    let bearer = format!("Authorization: Bearer {}", session.token());
    server.submit(&session.token(), "echo", &sized(20));
    server.send("DELETE /api/sessions", &[&bearer], "").is(200);
    server.offer(&session.token(), "echo", &sized(20)).refuses(401, "log in");
}

#[test]
fn no_password_or_token_is_stored_and_only_the_owner_may_read_the_file() {
    use std::os::unix::fs::PermissionsExt;
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let mut stored = String::new();
    for file in project.path(".golfcheck").read_dir().unwrap().map(|file| file.unwrap().path()) {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{file:?}");
        stored += &String::from_utf8_lossy(&std::fs::read(file).unwrap());
    }
    assert!(
        stored.contains("$argon2id$v=19$")
            && !stored.contains(PASSWORD)
            && !stored.contains(&token)
    );
}

#[test]
fn a_cookie_serves_only_the_contests_own_pages() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    server.join("sample");
    let session = server.log_in("sample", PASSWORD);
    let (cookie, attributes) = session.header("Set-Cookie").split_once(';').unwrap();
    assert!(attributes.ends_with("HttpOnly; SameSite=Lax"), "{attributes}");
    let credentials = json!({"name": "sample", "password": PASSWORD}).to_string();
    let secure = server.send("POST /api/sessions", &["X-Forwarded-Proto: https"], &credentials);
    assert!(secure.header("Set-Cookie").ends_with("; Secure"));

    let entry = json!({"challenge": "echo", "language": "shell", "source": ":"}).to_string();
    let (cookie, own) = (format!("Cookie: a=b; {cookie}"), format!("Origin: {}", server.url("")));
    let post = |header: &str| server.send("POST /api/submissions", &[&cookie, header], &entry);
    for header in [
        "Origin: http://example.org",
        "Origin: null",
        "Sec-Fetch-Site: same-site",
        "Content-Type: text/plain",
    ] {
        post(header).refuses(403, "another site");
    }
    for header in [&own, "Sec-Fetch-Site: same-origin", "Content-Type: application/json"] {
        post(header).is(202);
    }
    server.send("POST /api/sessions", &["Origin: http://example.org"], &credentials).is(403);

    for path in ["/", "/nowhere", "/api/leaderboard", "/api/nowhere"] {
        let policy = server.get("", path).header("Content-Security-Policy").to_owned();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{path}");
    }
}

#[test]
fn a_name_is_more_than_accents() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    for name in ["\u{301}", "\u{301} \u{20dd}"] {
        let account = json!({"name": name, "password": PASSWORD});
        server.post("", "/api/accounts", account).refuses(400, "only accents");
    }
    server.join("e\u{301}");
}
