//! A thread, as the API and a browser would give it. No test asks any other host.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::support::{Project, Ran};

/// The id of the first answer. Its author is `user1`.
pub const FIRST: usize = 101;

#[derive(Clone)]
pub struct Thread {
    pub id: u64,
    pub title: String,
    pub tags: Vec<&'static str>,
    pub question: String,
    pub answers: Vec<String>,
}

impl Thread {
    /// A question with a block of cases.
    pub fn new(cases: &str, answers: impl IntoIterator<Item = String>) -> Self {
        let question = format!("<p>Golf it.</p><h2>Test cases</h2>{}", block(cases));
        Self {
            id: 7,
            title: "A task".into(),
            tags: vec!["code-golf"],
            question,
            answers: Vec::from_iter(answers),
        }
    }

    pub fn address(&self) -> String {
        format!("https://codegolf.stackexchange.com/q/{}", self.id)
    }

    /// The API's reply to a path with its query.
    pub fn reply(&self, target: &str) -> Value {
        let (path, query) = target.split_once('?').unwrap();
        let value =
            |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        assert_eq!([value("site"), value("filter")], [Some("codegolf"), Some("withbody")]);
        let answer = |(body, index): (&String, usize)| {
            let owner = json!({"display_name": format!("user{}", index + 1)});
            json!({"answer_id": FIRST + index, "question_id": self.id, "owner": owner, "body": body})
        };
        let answers = Vec::from_iter(self.answers.iter().zip(0..).map(answer));
        let (id, mut has_more) = (self.id.to_string(), false);
        let items = match Vec::from_iter(path.split('/'))[2..] {
            ["questions", asked] if asked == id => {
                vec![
                    json!({"question_id": self.id, "title": escape(&self.title), "tags": self.tags, "body": self.question}),
                ]
            }
            ["questions", asked, "answers"] if asked == id => {
                let [page, size] =
                    ["page", "pagesize"].map(|key| value(key).unwrap().parse::<usize>().unwrap());
                assert!(size <= 100);
                has_more = page * size < answers.len();
                answers.into_iter().skip((page - 1) * size).take(size).collect()
            }
            ["answers", asked] => answers
                .into_iter()
                .filter(|it| it["answer_id"] == asked.parse::<u64>().unwrap())
                .collect(),
            _ => Vec::new(),
        };
        json!({"items": items, "has_more": has_more, "quota_max": 300, "quota_remaining": 200})
    }

    /// The page, in which each answer has had an editor.
    pub fn page(&self) -> String {
        let answer = |(body, index): (&String, usize)| {
            format!(
                r#"<div id="answer-{0}" class="answer" data-answerid="{0}"><div class="s-prose js-post-body">{body}</div>
                <div class="user-details"><a href="/users/9">editor1</a></div>
                <div class="user-details"><a href="/users/1">user{1}</a><span>1,234</span></div></div>"#,
                FIRST + index,
                index + 1
            )
        };
        format!(
            r#"<!DOCTYPE html><html><head><link rel="canonical" href="{}"></head><body>
            <div id="question-header"><h1>{}</h1></div>
            <div id="question" class="question"><div class="s-prose js-post-body">{}</div></div>
            <h2 data-answercount="{}">Answers</h2>{}</body></html>"#,
            self.address(),
            escape(&self.title),
            self.question,
            self.answers.len(),
            String::from_iter(self.answers.iter().zip(0..).map(answer))
        )
    }

    pub fn serve(&self) -> Api {
        let thread = self.clone();
        Api::new(move |target| Reply::json(200, &thread.reply(target)))
    }

    pub fn audit(&self, project: &Project, flags: &[&str]) -> Ran {
        self.serve().run(project, &[&["audit", &self.address()], flags].concat())
    }

    /// The whole JSON of an audit.
    pub fn audited(&self, project: &Project, flags: &[&str]) -> Value {
        self.audit(project, &[flags, &["--format=json"]].concat()).json()
    }
}

#[track_caller]
pub fn assert_findings(report: &Value, expected: &[&str]) {
    let findings =
        report["entries"].as_array().unwrap().iter().map(|it| it["finding"].as_str().unwrap());
    assert_eq!(Vec::from_iter(findings), expected, "{report:#}");
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn block(text: &str) -> String {
    format!("<pre><code>{}\n</code></pre>", escape(text))
}

pub fn post(heading: &str, source: &str) -> String {
    format!("<h1>{heading}</h1>{}", block(source))
}

/// A post whose count is right.
pub fn counted(language: &str, source: &str) -> String {
    post(&format!("{language}, {} bytes", source.len()), source)
}

/// A link to Attempt This Online, with a header, the code and a footer.
pub fn link(language: &str, options: &str, [header, code, footer]: [&str; 3]) -> String {
    let fields =
        [language, options, header, "utf-8", code, "utf-8", footer, "utf-8", "", "", "utf-8"];
    let packed = miniz_oxide::deflate::compress_to_vec(&rmp_serde::to_vec(&fields[..]).unwrap(), 6);
    format!("https://ato.pxeger.com/run?1={}", URL_SAFE_NO_PAD.encode(packed))
}

pub fn anchor(address: &str) -> String {
    format!("<p><a href=\"{address}\">Attempt This Online!</a></p>")
}

pub struct Reply {
    pub status: u16,
    /// Whole lines.
    pub headers: String,
    pub body: String,
}

impl Reply {
    pub fn json(status: u16, body: &Value) -> Self {
        Self { status, headers: String::new(), body: body.to_string() }
    }
}

pub struct Api {
    pub address: String,
    /// The target of each request, and when it came.
    requests: Arc<Mutex<Vec<(String, Instant)>>>,
}

impl Api {
    /// Serves until the tests end. Every reply is compressed, as the API's are.
    pub fn new(reply_to: impl Fn(&str) -> Reply + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/2.3", listener.local_addr().unwrap());
        let api = Self { address, requests: Arc::default() };
        let requests = api.requests.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
                let target = head[0].strip_prefix("GET ").unwrap().split(' ').next().unwrap();
                requests.lock().unwrap().push((target.to_owned(), Instant::now()));
                let Reply { status, headers, body } = reply_to(target);
                let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
                packer.write_all(body.as_bytes()).unwrap();
                let packed = packer.finish().unwrap();
                let head = format!(
                    "HTTP/1.1 {status} Reply\r\n{headers}Content-Type: application/json\r\n\
                     Content-Encoding: gzip\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                    packed.len()
                );
                // A client that refuses a large reply may hang up.
                let _ = stream.write_all(&[head.as_bytes(), &packed].concat());
            }
        });
        api
    }

    pub fn requests(&self) -> Vec<(String, Instant)> {
        self.requests.lock().unwrap().clone()
    }

    /// Runs a command that asks this mock. Another mock may have had its port, so it reads anew.
    pub fn run(&self, project: &Project, arguments: &[&str]) -> Ran {
        self.run_with_cache(project, &[arguments, &["--refresh"]].concat())
    }

    pub fn run_with_cache(&self, project: &Project, arguments: &[&str]) -> Ran {
        let mut command = project.command(arguments);
        command.args(["--api", &self.address]).env_remove("GOLFCHECK_API_KEY");
        for name in ["ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY"] {
            command.env_remove(name).env_remove(name.to_lowercase());
        }
        Ran::of(&mut command)
    }
}
