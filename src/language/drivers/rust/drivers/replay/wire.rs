//! Reads the judge's requests and writes the replies, both in batches.

use core::ffi::{c_char, c_int};
use core::ops::Range;

use crate::{give_up, libc};

const REQUESTS: c_int = 3;
const FIELD_END: u8 = 0xff;
const MARKER_SIZE: usize = 12;

/// A longer input is not replayed, because a fresh process would read it in pieces of no fixed
/// size.
const LONGEST_INPUT: usize = 60 << 10;

/// Replies are sent before they would fill a pipe.
const LONGEST_COMPLAINT: usize = 96;
const BATCH_SIZE: usize = 56 << 10;

struct Buffer<const SIZE: usize> {
    bytes: [u8; SIZE],
    length: usize,
}

impl<const SIZE: usize> Buffer<SIZE> {
    fn push(&mut self, bytes: &[u8]) {
        let room = self.bytes.get_mut(self.length..self.length + bytes.len());
        room.unwrap_or_else(|| give_up()).copy_from_slice(bytes);
        self.length += bytes.len();
    }

    fn flush(&mut self, descriptor: c_int) {
        let mut rest = &self.bytes[..core::mem::take(&mut self.length)];
        while !rest.is_empty() {
            // SAFETY: the pointer and the length are those of a slice.
            let count = unsafe { libc::__real_write(descriptor, rest.as_ptr(), rest.len()) };
            rest = rest.get(count as usize..).unwrap_or_else(|| give_up());
        }
    }
}

pub struct Wire {
    requests: Buffer<{ 128 << 10 }>,
    /// The fields of the current request that have not been taken yet.
    unread: usize,
    end: usize,
    /// What is left of the case's standard input, in `requests`.
    stdin: Range<usize>,
    marker: [u8; MARKER_SIZE],
    stdout: Buffer<{ 2 << 20 }>,
    /// Where the current case's output starts in `stdout`.
    output_start: usize,
    stderr: Buffer<{ 128 << 10 }>,
    /// How many bytes of the case's standard error have been recorded.
    complained: usize,
    flushed_at: [i64; 2],
}

impl Wire {
    /// Reads the first request, which has the marker.
    pub fn greeting(&mut self) {
        self.receive();
        let marker = self.next_field().unwrap_or_else(|| give_up());
        self.marker = self.requests.bytes[marker].try_into().unwrap_or_else(|_| give_up());
    }

    pub fn next_case(&mut self) {
        self.receive();
        self.stdin = self.next_field().unwrap_or_default();
        self.complained = 0;
        self.stdout.push(&self.marker);
        self.stdout.push(&[0; 4]);
        self.output_start = self.stdout.length;
    }

    /// The next field as a C string.
    pub fn next_argument(&mut self) -> Option<*const c_char> {
        let field = self.next_field()?;
        self.requests.bytes[field.end] = 0;
        Some(self.requests.bytes[field.start..].as_ptr().cast())
    }

    fn next_field(&mut self) -> Option<Range<usize>> {
        let (start, rest) = (self.unread, &self.requests.bytes[self.unread..self.end]);
        let end = start + rest.iter().position(|&byte| byte == FIELD_END)?;
        self.unread = end + 1;
        Some(start..end)
    }

    /// Takes up to `most` bytes of the case's standard input.
    pub fn read(&mut self, most: usize) -> &[u8] {
        let start = self.stdin.start;
        self.stdin.start += most.min(self.stdin.len());
        &self.requests.bytes[start..self.stdin.start]
    }

    pub fn print(&mut self, bytes: &[u8]) {
        self.stdout.push(bytes);
    }

    /// Records the start of standard error, which is enough to tell a failed assertion from another
    /// panic. The judge gets the rest from a fresh run.
    pub fn complain(&mut self, bytes: &[u8]) {
        let start = &bytes[..bytes.len().min(LONGEST_COMPLAINT - self.complained)];
        self.stderr.push(start);
        self.complained += start.len();
    }

    pub fn end_case(&mut self, status: u8) {
        let length = (self.stdout.length - self.output_start) as u32;
        self.stdout.bytes[self.output_start - 4..self.output_start]
            .copy_from_slice(&length.to_le_bytes());
        self.stderr.push(&[0, status]);
        self.stderr.push(&self.marker);
        // The judge times a case from the last reply that it saw, so none may wait for long.
        if self.stdout.length.max(self.stderr.length) > BATCH_SIZE
            || libc::coarse_time() != self.flushed_at
        {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.stderr.flush(2);
        self.stdout.flush(1);
        self.flushed_at = libc::coarse_time();
    }

    /// Makes `unread..end` the next request, waiting for it if need be.
    fn receive(&mut self) {
        loop {
            let waiting = &self.requests.bytes[self.end..self.requests.length];
            if let Some((length, body)) = waiting.split_first_chunk() {
                let length = u32::from_le_bytes(*length) as usize;
                if length > LONGEST_INPUT {
                    give_up();
                } else if length <= body.len() {
                    self.unread = self.end + 4;
                    self.end = self.unread + length;
                    return;
                }
            }
            self.flush();
            let requests = &mut self.requests;
            requests.bytes.copy_within(self.end..requests.length, 0);
            requests.length -= core::mem::take(&mut self.end);
            let room = &mut requests.bytes[requests.length..];
            // SAFETY: the pointer and the length are those of a slice.
            match unsafe { libc::__real_read(REQUESTS, room.as_mut_ptr(), room.len()) } {
                count @ 1.. => requests.length += count as usize,
                _ => libc::_exit(0),
            }
        }
    }
}
