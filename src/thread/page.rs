//! A thread's page as a browser saved it.

use std::path::Path;

use scraper::{ElementRef, Html, Selector};

use super::address::Address;
use super::markup;
use super::posts::{Post, Thread};
use crate::error::{Error, Result};
use crate::files;

const LARGEST_PAGE: u64 = 16 << 20;

/// A limit on the sum of the depths of its tags. It lets one post nest too deeply, and spoil only
/// its own row.
const MOST_DEPTH_IN_ALL: usize = 1 << 27;

/// A post's text, in the site's present design and in its earlier one.
const BODY: &str = ".js-post-body, .s-prose, .post-text";

pub fn read(path: &Path) -> Result<Thread> {
    let html = files::decode(path, &files::read_at_most(path, LARGEST_PAGE)?)?;
    if markup::depths(&html).sum::<usize>() > MOST_DEPTH_IN_ALL {
        return Err(Error::in_file(path, "its HTML nests too deeply to be read"));
    }
    let document = Html::parse_document(&html);
    let page = document.root_element();
    let question = first(page, "#question, .question").ok_or_else(|| {
        Error::in_file(path, "this page has no question of Stack Exchange; save the thread as HTML")
    })?;
    let answers = selector(".answer:not(.deleted-answer)");
    let posts = Vec::from_iter(page.select(&answers).filter_map(post));
    let stated =
        first(page, "[data-answercount]").and_then(|it| it.attr("data-answercount")?.parse().ok());
    let links = selector(r#"link[rel="canonical"], meta[property="og:url"], a.question-hyperlink"#);
    let mut addresses = page
        .select(&links)
        .filter_map(|it| Address::parse(it.attr("href").or(it.attr("content"))?));
    Ok(Thread {
        address: addresses.next(),
        title: first(page, "#question-header h1")
            .or_else(|| first(page, "title"))
            .map(text)
            .unwrap_or_default(),
        tags: question.select(&selector(".post-taglist .post-tag")).map(text).collect(),
        question: first(question, BODY).map(|body| body.inner_html()).unwrap_or_default(),
        unread: stated.unwrap_or(0_usize).saturating_sub(posts.len()),
        posts,
    })
}

fn post(answer: ElementRef) -> Option<Post> {
    let id = answer.attr("data-answerid").or_else(|| answer.attr("id")?.strip_prefix("answer-"))?;
    // The last signature is the author's. One before it is an editor's.
    let details = answer.select(&selector(".user-details")).last();
    let name = details
        .map(|it| first(it, r#"[itemprop="name"]"#).or_else(|| first(it, "a")).unwrap_or(it));
    Some(Post {
        id: id.parse().ok()?,
        author: name.map(text).filter(|name| !name.is_empty()),
        body: first(answer, BODY).map(|body| body.inner_html()).unwrap_or_default(),
    })
}

fn selector(text: &str) -> Selector {
    Selector::parse(text).expect("the selector is well formed")
}

fn first<'a>(parent: ElementRef<'a>, wanted: &str) -> Option<ElementRef<'a>> {
    parent.select(&selector(wanted)).next()
}

fn text(element: ElementRef) -> String {
    Vec::from_iter(element.text().flat_map(str::split_whitespace)).join(" ")
}
