//! An HTTP server on loopback that answers from a script.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

pub struct Server {
    address: String,
    requests: Receiver<String>,
}

impl Server {
    /// Sends each answer to one request. An empty one is never sent, and its connection stays open.
    pub fn start(answers: Vec<Vec<u8>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let (sender, requests) = mpsc::channel();
        thread::spawn(move || {
            let mut silent = Vec::new();
            for (answer, stream) in answers.into_iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                _ = sender.send(head[0].split(' ').nth(1).unwrap().to_owned());
                _ = stream.write_all(&answer);
                if answer.is_empty() {
                    silent.push(stream);
                }
            }
            for mut stream in silent {
                _ = std::io::copy(&mut stream, &mut std::io::sink());
            }
        });
        Self { address, requests }
    }

    pub fn url(&self, path: &str) -> Option<String> {
        Some(format!("{}{path}", self.address))
    }

    /// The paths that were asked for.
    pub fn requests(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }
}

/// An answer that claims a body of `length` bytes.
pub fn answer(status: &str, length: usize, body: &[u8]) -> Vec<u8> {
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
    [head.as_bytes(), body].concat()
}

pub fn ok(body: &[u8]) -> Vec<u8> {
    answer("200 OK", body.len(), body)
}
