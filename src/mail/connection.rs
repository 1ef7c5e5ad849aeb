//! A connection to a mail server, with timeouts and TLS, for both protocols.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use rustls::StreamOwned;

use super::config::Security;
use super::{Server, ServerError, tls};

const MAX_LINE_BYTES: u64 = 1 << 20;

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

pub(super) struct Connection {
    pub server: Server,
    socket: TcpStream,
    /// Once it has, a silence is not for the wrong port or security.
    has_spoken: bool,
    stream: BufReader<Box<dyn Stream>>,
}

impl Connection {
    /// Connects, with TLS unless the server wants STARTTLS or none.
    pub fn open(server: &Server) -> Result<Self, ServerError> {
        let sockets = connect_tcp(server).and_then(|socket| Ok((socket.try_clone()?, socket)));
        let (plain, socket) = sockets.map_err(|error| server.explain(&error))?;
        let mut connection = Self {
            server: server.clone(),
            socket,
            has_spoken: false,
            stream: BufReader::new(Box::new(plain)),
        };
        connection.set_timeout(server.timeout)?;
        if server.security == Security::Tls {
            connection.start_tls()?;
        }
        Ok(connection)
    }

    /// Whatever the server sent in the clear and is still unread is dropped, as it may be forged.
    pub fn start_tls(&mut self) -> Result<(), ServerError> {
        let mut client = tls::client(&self.server)?;
        let socket = self.socket.try_clone().and_then(|mut socket| {
            client.complete_io(&mut socket)?;
            Ok(socket)
        });
        let socket = socket.map_err(|error| self.server.explain(&error))?;
        self.stream = BufReader::new(Box::new(StreamOwned::new(client, socket)));
        Ok(())
    }

    pub fn set_timeout(&mut self, timeout: Duration) -> Result<(), ServerError> {
        self.server.timeout = timeout;
        let set = self.socket.set_read_timeout(Some(timeout));
        set.and_then(|()| self.socket.set_write_timeout(Some(timeout)))
            .map_err(|error| self.server.explain(&error))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), ServerError> {
        let stream = self.stream.get_mut();
        let written = stream.write_all(bytes).and_then(|()| stream.flush());
        written.map_err(|error| self.server.explain(&error))
    }

    /// A line without its line end. Servers put any bytes in the text that is meant for people.
    pub fn read_line(&mut self) -> Result<String, ServerError> {
        let mut line = Vec::new();
        match self
            .stream
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
        {
            Err(error) => Err(self.explain(&error)),
            Ok(_) if line.ends_with(b"\n") => {
                self.has_spoken = true;
                Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
            }
            Ok(length) if length as u64 == MAX_LINE_BYTES => Err(self.server.wrong_protocol()),
            Ok(_) => Err(self.server.dropped()),
        }
    }

    pub fn read_bytes(&mut self, count: usize) -> Result<Vec<u8>, ServerError> {
        let mut bytes = vec![0; count];
        let read = self.stream.read_exact(&mut bytes);
        read.map(|()| bytes).map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &io::Error) -> ServerError {
        let problem = self.server.explain(error);
        match self.has_spoken {
            true => ServerError::new(problem.what, "Try again later"),
            false => problem,
        }
    }
}

fn connect_tcp(server: &Server) -> io::Result<TcpStream> {
    let mut failure = io::Error::other("its name has no address");
    for address in (server.host.as_str(), server.port).to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, server.timeout) {
            Ok(socket) => {
                socket.set_nodelay(true)?;
                return Ok(socket);
            }
            // A refusal says more than a missing IPv6 route does.
            Err(_) if failure.kind() == io::ErrorKind::ConnectionRefused => {}
            Err(error) => failure = error,
        }
    }
    Err(failure)
}
