//! Where a thread comes from: the API, the cache, or a saved page.

use std::time::Duration;

use serde_json::json;

use super::findings::SQUARES;
use super::mock::{Api, Reply, Thread, anchor, counted};
use crate::support::{Project, Ran, has};

/// A thread whose answers need no toolchain.
fn thread(answers: usize) -> Thread {
    Thread::new(SQUARES, vec![counted("Unheard Of", "abc"); answers])
}

fn refusal(reply_to: impl Fn(&str) -> Reply + Send + 'static) -> Ran {
    Api::new(reply_to)
        .run(&Project::new(), &["audit", &thread(0).address(), "--api-key=secret1"])
        .exits(2)
}

#[test]
fn all_pages_are_read_once_and_kept() {
    let (thread, project) = (thread(205), Project::with_own_cache());
    let api = thread.serve();
    let entries = |address: &str| {
        api.run_with_cache(&project, &["audit", address, "--format=json"]).exits(0).entries()
    };
    let answer = "https://codegolf.stackexchange.com/a/150/1";
    let first = entries(answer);
    assert_eq!(
        (first.len(), &first[204]["author"], api.requests().len()),
        (205, &json!("user205"), 5)
    );
    assert_eq!(entries(answer), first);
    assert_eq!(entries("https://codegolf.stackexchange.com/questions/7/a-task"), first);
    assert_eq!(api.requests().len(), 5);
    api.run(&project, &["audit", &thread.address(), "--api-key=k(1)"]).exits(0);
    assert!(api.requests()[5..].iter().all(|(target, _)| target.contains("&key=k")));
    assert_eq!(api.requests().len(), 9);
}

#[test]
fn a_backoff_is_waited_for() {
    let served = thread(1);
    let api = Api::new(move |target| {
        let mut reply = served.reply(target);
        reply["backoff"] = json!(1);
        Reply::json(200, &reply)
    });
    api.run(&Project::new(), &["audit", &thread(0).address()]).exits(0).complains("asks for 1 s");
    let requests = api.requests();
    assert!(requests[1].1 - requests[0].1 >= Duration::from_secs(1));
}

#[test]
fn each_failure_of_the_api_names_its_cause() {
    let error = json!({"error_id": 502, "error_name": "throttle_violation", "error_message": "too many for secret1"});
    let throttled = refusal(move |_| Reply::json(400, &error))
        .complains("throttle_violation")
        .complains("--api-key");
    assert!(!throttled.stderr.contains("secret1"));
    refusal(|_| Reply::json(200, &json!({"items": []}))).complains("it may have been deleted");
    refusal(|_| Reply::json(200, &json!({"items": [{}], "quota_remaining": 0})))
        .complains("quota of requests is used up");
    refusal(|_| Reply::json(200, &json!({"items": [{}], "backoff": 9999})))
        .complains("a wait of 9999 s");
    refusal(|_| Reply { body: "<html>".into(), ..Reply::json(503, &json!(0)) }).complains("503");
    refusal(|_| Reply { body: " ".repeat(17 << 20), ..Reply::json(200, &json!(0)) })
        .complains("limit of 16 MiB");
}

#[test]
fn no_other_address_is_asked() {
    let other = thread(0).serve();
    let headers = format!("Location: {}/questions/7\r\n", other.address);
    refusal(move |_| Reply { headers: headers.clone(), ..Reply::json(302, &json!(0)) })
        .complains("not followed");
    let linking = format!(
        "<h1>Python 3, 1 byte</h1>{}<img src=\"{}\">",
        anchor(&other.address),
        other.address
    );
    Thread::new(SQUARES, [linking]).audit(&Project::new(), &[]).exits(0);
    other
        .run(&Project::new(), &["audit", &other.address])
        .exits(2)
        .complains("is no address of a question");
    assert_eq!(other.requests(), []);
}

#[test]
fn a_saved_page_gives_what_the_api_does() {
    let (thread, project) = (Thread { title: "Q&A <1>".into(), ..thread(3) }, Project::new());
    project.write("thread.html", thread.page());
    let saved = project.run(&["audit", "thread.html", "--format=json"]).exits(0).json();
    assert_eq!(saved, thread.audited(&project, &[]));
    assert_eq!(saved["title"], "Q&A <1>");

    project.write("part.html", thread.page().replace("answercount=\"3\"", "answercount=\"33\""));
    project.run(&["audit", "part.html"]).complains("30 more answers");
    project
        .write("other.html", "<p>Hello</p>")
        .run(&["audit", "other.html"])
        .exits(2)
        .complains("has no question");
    project
        .write("large.html", " ".repeat(17 << 20))
        .run(&["audit", "large.html"])
        .exits(2)
        .complains("16 MiB");
}

#[test]
fn a_question_with_no_cases_needs_flags() {
    let (thread, project) =
        (Thread { question: "<p>Square it.</p>".into(), ..thread(1) }, Project::new());
    thread.audit(&project, &[]).exits(2).complains("no cases were found").complains("--examples");
    thread.audit(project.write("tests.txt", SQUARES), &["--examples=tests.txt"]).exits(0);
}

#[test]
fn doctor_names_what_a_thread_lacks() {
    if has("python3") {
        let mut thread = thread(2);
        thread.answers.push(counted("Python 3.8 (pre-release)", "abs"));
        let ran = thread.serve().run(&Project::new(), &["doctor", &thread.address()]).exits(0);
        ran.prints("Unheard Of  2 answers  not built in")
            .prints("\nPython      1 answer   Python 3")
            .prints("1 of 3 answers can be run here");
    }
}
