//! A real server on a port of its own, and a client for it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use super::PASSWORD;
use crate::support::{PATIENCE, Project, eventually, requires};

pub struct Server {
    pub child: Child,
    /// `127.0.0.1:PORT`
    pub address: String,
    log: PathBuf,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Server {
    /// `None`, with a word that the test is skipped, where the kernel lacks the sandbox.
    pub fn start(project: &Project) -> Option<Self> {
        Self::with(project, project.command(["serve", "--listen=127.0.0.1:0"]))
    }

    pub fn with(project: &Project, mut command: Command) -> Option<Self> {
        let log = project.outside("server.log");
        command.stdout(Stdio::piped()).stderr(File::create(&log).unwrap());
        let mut server = Self { child: command.spawn().unwrap(), address: String::new(), log };
        let mut line = String::new();
        BufReader::new(server.child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        if let Some(address) = line.trim_end().strip_prefix("http://") {
            server.address = address.to_owned();
            return Some(server);
        }
        assert!(server.log().contains("needs the complete sandbox"), "{}", server.log());
        requires("the complete sandbox", false);
        None
    }

    /// Kills it outright, and starts another on the same port.
    pub fn restart(mut self, project: &Project) -> Self {
        self.kill();
        Self::with(project, project.command(["serve", "--listen", &self.address])).unwrap()
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub fn raw(&self, request: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let end = answer.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4;
        let head = String::from_utf8(answer[..end].to_vec()).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body: answer[end..].to_vec() }
    }

    /// `line` is the method and the path.
    pub fn send(&self, line: &str, headers: &[&str], body: &str) -> Reply {
        let headers = String::from_iter(headers.iter().map(|header| format!("{header}\r\n")));
        let (host, length) = (&self.address, body.len());
        let head = format!("{line} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n{headers}");
        self.raw(format!("{head}Content-Length: {length}\r\n\r\n{body}").as_bytes())
    }

    /// An empty token is nobody's.
    pub fn get(&self, token: &str, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[&format!("Authorization: Bearer {token}")], "")
    }

    pub fn post(&self, token: &str, path: &str, body: Value) -> Reply {
        let headers = [&format!("Authorization: Bearer {token}"), "Content-Type: application/json"];
        self.send(&format!("POST {path}"), &headers, &body.to_string())
    }

    pub fn log_in(&self, name: &str, password: &str) -> Reply {
        self.post("", "/api/sessions", json!({"name": name, "password": password}))
    }

    /// Returns the new account's token.
    #[track_caller]
    pub fn join(&self, name: &str) -> String {
        self.post("", "/api/accounts", json!({"name": name, "password": PASSWORD})).is(201).token()
    }

    pub fn offer(&self, token: &str, challenge: &str, source: &str) -> Reply {
        self.post(
            token,
            "/api/submissions",
            json!({"challenge": challenge, "language": "shell", "source": source}),
        )
    }

    #[track_caller]
    pub fn submit(&self, token: &str, challenge: &str, source: &str) -> u64 {
        self.offer(token, challenge, source).id()
    }

    pub fn status(&self, token: &str, id: u64) -> Value {
        self.get(token, &format!("/api/submissions/{id}")).is(200).json()
    }

    /// Waits for a submission's `entry`.
    pub fn verdict(&self, token: &str, id: u64) -> Value {
        let start = Instant::now();
        loop {
            let mut status = self.get(token, &format!("/api/submissions/{id}?wait")).is(200).json();
            if status["state"] == "done" {
                return status["entry"].take();
            }
            assert!(start.elapsed() < PATIENCE, "{status}\n{}", self.log());
        }
    }

    #[track_caller]
    pub fn judge(&self, token: &str, challenge: &str, source: &str) -> Value {
        self.verdict(token, self.submit(token, challenge, source))
    }

    pub fn board(&self) -> Value {
        self.get("", "/api/leaderboard").is(200).json()
    }

    pub fn notices(&self, token: &str) -> Value {
        self.get(token, "/api/notices").is(200).json()["notices"].take()
    }

    #[track_caller]
    pub fn await_log(&self, words: &str) {
        assert!(eventually(|| self.log().contains(words)), "{}", self.log());
    }

    #[track_caller]
    pub fn await_ranks(&self, ranks: &[&str]) {
        let reached = eventually(|| super::ranks(&self.board()) == ranks);
        assert!(reached, "{:?}, not {ranks:?}\n{}", super::ranks(&self.board()), self.log());
    }

    #[track_caller]
    pub fn await_phase(&self, phase: &str) {
        assert!(
            eventually(|| self.get("", "/api/contest").json()["phase"] == phase),
            "{}",
            self.log()
        );
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Reply {
    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    /// That it has this status, and a `message` with these words.
    #[track_caller]
    pub fn refuses(self, status: u16, words: &str) -> Self {
        assert!(
            self.json()["message"].as_str().is_some_and(|said| said.contains(words)),
            "{}",
            self.text()
        );
        self.is(status)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body)
            .unwrap_or_else(|error| panic!("{error}: {}", self.text()))
    }

    pub fn header(&self, name: &str) -> &str {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers
            .find_map(|(own, value)| own.eq_ignore_ascii_case(name).then_some(value))
            .unwrap_or_default()
    }

    pub fn token(&self) -> String {
        self.json()["token"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn id(self) -> u64 {
        self.is(202).json()["id"].as_u64().unwrap()
    }
}
