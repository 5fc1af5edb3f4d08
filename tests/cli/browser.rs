//! Headless Chromium, driven by the DevTools protocol over a pipe.

#![cfg_attr(not(feature = "server"), allow(dead_code))]

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::eventually;

/// Chromium takes its commands on descriptor 3, and answers on 4.
const START: &str = "exec chromium --headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --remote-debugging-pipe \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1";

pub struct Browser {
    child: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    events: Vec<Value>,
    _profile: TempDir,
}

pub struct Tab(Option<Value>);

impl Browser {
    pub fn open(page: &Path, scripts: bool) -> Self {
        Self::visit(&format!("file://{}", page.display()), scripts)
    }

    pub fn visit(url: &str, scripts: bool) -> Self {
        let profile = TempDir::new().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let mut child = Command::new("sh")
            .args(["-c", START, "sh", &format!("--user-data-dir={}", profile.path().display())])
            // As root it starts no other way.
            .args(is_root.then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let mut browser =
            Self { child, answers, session: None, events: Vec::new(), _profile: profile };
        browser.open_tab(url, scripts);
        browser
    }

    /// Opens another tab and turns to it. Returns the tab that was in use.
    pub fn open_tab(&mut self, url: &str, scripts: bool) -> Tab {
        let left = Tab(self.session.take());
        let target = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let target = json!({"targetId": target["targetId"], "flatten": true});
        self.session = Some(self.call("Target.attachToTarget", target)["sessionId"].take());
        for domain in ["Page", "Network", "Log", "Runtime"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        self.call("Emulation.setScriptExecutionDisabled", json!({"value": !scripts}));
        self.go(url);
        left
    }

    /// Returns the tab that was in use.
    pub fn turn_to(&mut self, tab: Tab) -> Tab {
        let left = Tab(std::mem::replace(&mut self.session, tab.0));
        self.call("Page.bringToFront", json!({}));
        left
    }

    pub fn go(&mut self, url: &str) {
        self.evaluate("window.isOld = true");
        self.call("Page.navigate", json!({"url": url}));
        self.await_true("!window.isOld && document.readyState == 'complete'");
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        let mut message = self.exchange(method, parameters);
        assert!(message["error"].is_null(), "{method}: {message}");
        message["result"].take()
    }

    fn exchange(&mut self, method: &str, parameters: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.child.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium ended during {method}");
            let message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"] == 1 {
                return message;
            }
            self.events.push(message);
        }
    }

    /// The value of an expression, which the debugger evaluates even with the page's scripts off.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let mut answer =
            self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}));
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].take()
    }

    /// The text of each element that matches and can be seen.
    pub fn visible(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        let texts = format!("{all}.filter(it => it.checkVisibility()).map(it => it.textContent)");
        serde_json::from_value(self.evaluate(&texts)).unwrap()
    }

    /// An error on the way is no failure, since the page may be giving way to another.
    #[track_caller]
    pub fn await_true(&mut self, expression: &str) {
        let question = json!({"expression": expression, "returnByValue": true});
        let holds = eventually(|| {
            self.exchange("Runtime.evaluate", question.clone())["result"]["result"]["value"] == true
        });
        assert!(holds, "never {expression} in {}", self.evaluate("document.body.innerText"));
    }

    #[track_caller]
    pub fn await_text(&mut self, selector: &str, text: &str) {
        let (selector, text) = (json!(selector), json!(text));
        let has = format!(
            "[...document.querySelectorAll({selector})].some(it => it.textContent.includes({text}))"
        );
        self.await_true(&format!("document.readyState == 'complete' && {has}"));
    }

    pub fn click(&mut self, selector: &str) {
        self.evaluate(&format!("document.querySelector({}).click()", json!(selector)));
    }

    pub fn type_in(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    #[track_caller]
    pub fn tab_to(&mut self, selector: &str) {
        let found = (0..30).any(|_| {
            self.press("Tab");
            self.evaluate(&format!("document.activeElement.matches({})", json!(selector))) == true
        });
        assert!(found, "Tab does not reach {selector}");
    }

    #[track_caller]
    pub fn assert_fits_every_screen(&mut self) {
        for width in [320, 375, 800, 1280] {
            let screen =
                json!({"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": false});
            self.call("Emulation.setDeviceMetricsOverride", screen);
            let overflowing = "[...document.querySelectorAll('html, .card')]
                .filter(box => box.scrollWidth > box.clientWidth).map(box => box.tagName)";
            assert_eq!(self.evaluate(overflowing), json!([]), "at {width} pixels");
        }
    }

    /// `key` may start with `Ctrl+`.
    pub fn press(&mut self, key: &str) {
        let (modifiers, key) = key.strip_prefix("Ctrl+").map_or((0, key), |key| (2, key));
        let code = match key {
            "Backspace" => 8,
            "Tab" => 9,
            "Enter" => 13,
            "Escape" => 27,
            "ArrowRight" => 39,
            "a" | "c" | "v" | "z" => key.to_uppercase().as_bytes()[0],
            _ => panic!("no code is known for {key}"),
        };
        let text = if (modifiers, key) == (0, "Enter") { "\r" } else { "" };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({
                "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text,
                "modifiers": modifiers,
            });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Puts a text in place of all that the field of this name holds.
    pub fn fill(&mut self, field: &str, text: &str) {
        self.evaluate(&format!("document.querySelector('[name={field}]').focus()"));
        self.press("Ctrl+a");
        self.type_in(text);
    }

    /// Waits until the field of this name holds this text.
    #[track_caller]
    pub fn await_value(&mut self, field: &str, text: &str) {
        let value = format!("document.querySelector('[name={field}]').value");
        self.await_true(&format!("{value} === {}", json!(text)));
    }

    pub fn upload(&mut self, file: &Path) {
        let picker = json!({"expression": "document.querySelector('[type=file]')"});
        let picker = self.call("Runtime.evaluate", picker)["result"]["objectId"].take();
        self.call("DOM.setFileInputFiles", json!({"files": [file], "objectId": picker}));
    }

    /// Makes it a small phone in dark mode.
    pub fn become_phone(&mut self) {
        let screen = json!({"width": 360, "height": 560, "deviceScaleFactor": 1, "mobile": true});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
        let dark = json!({"name": "prefers-color-scheme", "value": "dark"});
        self.call("Emulation.setEmulatedMedia", json!({"features": [dark]}));
    }

    /// Waits until all of an element is on the screen.
    #[track_caller]
    pub fn await_in_view(&mut self, selector: &str) {
        let place = format!("document.querySelector({}).getBoundingClientRect()", json!(selector));
        self.await_true(&format!(
            "(it => it.height > 0 && it.top >= 0 && it.bottom <= innerHeight)({place})"
        ));
    }

    /// That no script has thrown an error, and that the content policy has refused nothing.
    #[track_caller]
    pub fn assert_no_complaints(&self) {
        let sources = self.events("Log.entryAdded", "/entry/source");
        let texts = self.events("Log.entryAdded", "/entry/text");
        assert!(sources.iter().all(|&source| source != "security"), "{texts:?}");
        assert_eq!(json!(self.events("Runtime.exceptionThrown", "/exceptionDetails")), json!([]));
    }

    /// One part, named by a JSON pointer, of each event of this kind so far.
    pub fn events(&self, method: &str, pointer: &str) -> Vec<&Value> {
        let events = self.events.iter().filter(|event| event["method"] == method);
        events.map(|event| event["params"].pointer(pointer).unwrap()).collect()
    }
}

impl Drop for Browser {
    /// Waiting closes the pipe, upon which Chromium ends with all of its processes.
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}
