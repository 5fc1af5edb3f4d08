//! A challenge's examples on a page, as an entry gets them and as it has to answer.

use askama::Template;

use crate::catalog::Entry;
use crate::challenge::Challenge;
use crate::exact;
use crate::judge::Received;
use crate::leaderboard::Example;
use crate::text::{clip, escape_lines};
use crate::value::{self, Dialect, Notation, Value};

/// The most characters of a text that are shown. Little is cut, since an example may be all that
/// tells what a long output is.
const LONGEST: usize = 20_000;

#[derive(Template)]
#[template(path = "examples.html")]
pub struct ExamplesView {
    rows: Vec<Row>,
}

struct Row {
    received: ReceivedView,
    /// The input as it is typed for a run, unless a text field cannot hold it.
    typed: Option<String>,
    outputs: Vec<Sample>,
}

#[derive(Template)]
#[template(path = "received.html")]
pub struct ReceivedView {
    /// Where the input arrives, such as `standard input`.
    pub channel: &'static str,
    arguments: Vec<String>,
    rest: Option<Sample>,
}

/// A text, escaped.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<div{% if text.contains('\n') %} class="lines"{% endif %}><samp>{{ text }}</samp>
        {%- if has_line_end %}<span class="line-end" title="a final newline"></span>{% endif %}</div>"#
)]
struct Sample {
    text: String,
    has_line_end: bool,
}

impl ExamplesView {
    pub fn new(challenge: &Challenge, examples: &[Example], entry: Option<&Entry>) -> Self {
        let row = |Example { input, outputs }: &Example| {
            let received = Received::as_declared(challenge, entry, input)
                .or_else(|_| Received::as_declared(challenge, None, input))
                .unwrap_or_else(|_| Received::Function(exact::lossy(input).into()));
            let typed = Some(input).filter(|typed| {
                let is_typable = !exact::is_exact(typed) && !typed.contains(['\0', '\r']);
                challenge.has_input() && typed.len() <= LONGEST && is_typable
            });
            Row {
                received: ReceivedView::new(&received),
                typed: typed.map(|typed| challenge.one_line(typed)),
                outputs: outputs.iter().map(|output| printed(challenge, output)).collect(),
            }
        };
        Self { rows: examples.iter().map(row).collect() }
    }

    /// The channel of the example that uses the most of them.
    fn channel(&self) -> &'static str {
        let channels = self.rows.iter().map(|row| row.received.channel);
        channels.max_by_key(|channel| channel.len()).unwrap_or_default()
    }
}

/// An answer as a program prints it, which for a text is without its quotes.
fn printed(challenge: &Challenge, output: &str) -> Sample {
    let matcher = &challenge.contract.matcher;
    let is_quoted = matcher.notation == Notation::Literal && matcher.gives_text();
    let value = is_quoted.then(|| value::parse(&challenge.expected(output), Dialect::STRICT));
    let sample = match value {
        Some(Ok(Value::Text(text))) => Sample::new(text.as_bytes()),
        _ => Sample::new(output.as_bytes()),
    };
    Sample { has_line_end: false, ..sample }
}

impl ReceivedView {
    pub fn new(received: &Received) -> Self {
        let (channel, arguments, rest) = match received {
            Received::Function(literals) => ("arguments", &[][..], Some(literals.as_bytes())),
            Received::Program { arguments, stdin } => match (&arguments[..], &stdin[..]) {
                ([], stdin) => ("standard input", &[][..], Some(stdin)),
                (arguments, []) => ("command-line arguments", arguments, None),
                (arguments, stdin) => ("arguments, then standard input", arguments, Some(stdin)),
            },
        };
        let arguments = arguments.iter().map(|one| escape_lines(clip(one, LONGEST))).collect();
        Self { channel, arguments, rest: rest.map(Sample::new) }
    }
}

impl Sample {
    fn new(bytes: &[u8]) -> Self {
        let line = bytes.strip_suffix(b"\n");
        let text = clip(&escape_lines(line.unwrap_or(bytes)), LONGEST);
        Self { text, has_line_end: line.is_some() }
    }
}
