"""Plain blocking clients, for the rows in which the client's own speed does not count."""

import json
import socket
import struct

from .processes import PORT, Failed

LOGIN = 1
ROOM_REQUEST = -4


class Client:
    """A logged-in connection. With `sync`, it is sent views."""

    def __init__(self, name, sync=False):
        self.socket = socket.create_connection(("127.0.0.1", PORT), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unread = bytearray()
        try:
            self.log_in(name, sync)
        except BaseException:
            self.socket.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data)

    def receive(self):
        """The next frame, as it was on the wire."""
        while not (size := self.first_frame_size()):
            data = self.socket.recv(1 << 17)
            if not data:
                raise Failed("the server closed a connection")
            self.unread += data
        frame = bytes(self.unread[:size])
        del self.unread[:size]
        return frame


class JsonClient(Client):
    END = b"\r\n\r\n"

    @classmethod
    def frame(cls, pid, **fields):
        return json.dumps({"pid": pid, **fields}, ensure_ascii=False, separators=(",", ":")).encode() + cls.END

    @classmethod
    def text_frame(cls, pid, text):
        return cls.frame(pid, text=text)

    @classmethod
    def room_request(cls, room_type):
        return cls.frame(ROOM_REQUEST, action="JOIN_OR_CREATE", type=room_type)

    @staticmethod
    def id_of(frame):
        message = json.loads(frame)
        if message["retCode"] != 0:
            raise Failed(f"the server answered {message}")
        return message["pid"]

    @staticmethod
    def text_of(frame):
        return json.loads(frame).get("text")

    def log_in(self, name, sync):
        self.send(self.frame(LOGIN, uid=name, loginOrOut=1, sync=sync))
        self.id_of(self.receive())

    def first_frame_size(self):
        end = self.unread.find(self.END)
        return 0 if end < 0 else end + len(self.END)


class ProtobufClient(Client):
    NOTICE = -1

    @staticmethod
    def frame(pid, body):
        size = 4 + len(body)
        return (struct.pack(">Hi", size, pid) if size <= 0xFFFF else struct.pack(">HIi", 0, size, pid)) + body

    @classmethod
    def text_frame(cls, pid, text):
        return cls.frame(pid, _string(1, text))

    @classmethod
    def room_request(cls, room_type):
        return cls.frame(ROOM_REQUEST, _string(2, room_type))

    @classmethod
    def id_of(cls, frame):
        pid, body = cls._split(frame)
        if pid == cls.NOTICE:
            raise Failed(f"the server answered {body}")
        return pid

    @classmethod
    def text_of(cls, frame):
        _, body = cls._split(frame)
        end_of_length = next(at for at in range(1, len(body)) if body[at] < 0x80)
        return body[end_of_length + 1 :].decode()

    @staticmethod
    def _split(frame):
        start = 2 if any(frame[:2]) else 6
        return struct.unpack_from(">i", frame, start)[0], frame[start + 4 :]

    def log_in(self, name, sync):
        self.send(self.frame(LOGIN, _string(1, name) + bytes([8 << 3, sync])))
        pid, body = self._split(self.receive())
        if pid != LOGIN or not body.startswith(_string(2, name)):
            raise Failed(f"a login was refused: {body}")

    def first_frame_size(self):
        if len(self.unread) < 6:
            return 0
        short, long = struct.unpack_from(">HI", self.unread)
        size = 2 + short if short else 6 + long
        return size if len(self.unread) >= size else 0


def _string(field, text):
    data = text.encode()
    head, size = [field << 3 | 2], len(data)
    while size >= 0x80:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes([*head, size]) + data
