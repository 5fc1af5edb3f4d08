//! A thread as it was read, with its posts still in HTML.

use serde::{Deserialize, Serialize};

use super::address::Address;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thread {
    /// The question's, unless a saved page does not say.
    pub address: Option<Address>,
    pub title: String,
    pub tags: Vec<String>,
    pub question: String,
    pub posts: Vec<Post>,
    /// How many answers a saved page says that there are on other pages.
    pub unread: usize,
}

/// One post below the question. It may hold several answers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Post {
    pub id: u64,
    pub author: Option<String>,
    pub body: String,
}

impl Thread {
    pub fn link_to(&self, post: &Post) -> Option<String> {
        let host = self.address.as_ref()?.host.clone();
        Some(Address { host, id: post.id, is_answer: true }.to_string())
    }
}
