//! The messages that wait their turn. A thread reads ahead, so that a cancellation overtakes the work that it cancels.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::wire::{self, Message, Refusal};

pub(super) struct Inbox {
    arriving: Receiver<Message>,
    waiting: VecDeque<Message>,
    /// The request that was handed out last, until it is cancelled.
    wanted: Option<Value>,
}

impl Inbox {
    pub(super) fn reading(input: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, arriving) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut input = BufReader::new(input);
            while wire::read(&mut input).is_ok_and(|message| message.is_none_or(|it| sender.send(it).is_ok())) {}
        })?;
        Ok(Self { arriving, waiting: VecDeque::new(), wanted: None })
    }

    /// `None` if nothing comes within `patience`.
    pub(super) fn next(&mut self, patience: Option<Duration>) -> Option<Message> {
        if self.waiting.is_empty() {
            match self.arriving.recv_timeout(patience.unwrap_or(Duration::MAX)) {
                Ok(message) => self.admit(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Some(Message::Exit),
            }
        }
        self.catch_up();
        let message = self.waiting.pop_front()?;
        if let Message::Request { id, .. } = &message {
            self.wanted = Some(id.clone());
        }
        Some(message)
    }

    /// Whether the request that was handed out last has been cancelled since.
    pub(super) fn is_cancelled(&mut self) -> bool {
        self.catch_up();
        self.wanted.is_none()
    }

    fn catch_up(&mut self) {
        while let Ok(message) = self.arriving.try_recv() {
            self.admit(message);
        }
    }

    fn admit(&mut self, message: Message) {
        match message {
            Message::Notification { method, params } if method == "$/cancelRequest" => self.cancel(&params["id"]),
            message => self.waiting.push_back(message),
        }
    }

    fn cancel(&mut self, unwanted: &Value) {
        self.wanted.take_if(|id| id == unwanted);
        let is_meant = |message: &&mut Message| matches!(message, Message::Request { id, .. } if id == unwanted);
        if let Some(request) = self.waiting.iter_mut().rfind(is_meant) {
            *request = Message::Refused { id: unwanted.clone(), refusal: Refusal::cancelled() };
        }
    }
}
