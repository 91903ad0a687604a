using System;
using System.IO;
using System.Text;

namespace Lanyard.Framings
{
    /// <summary>A big-endian id and a protobuf body. In a stream, a u16 length comes first, or 0 and a u32.</summary>
    internal sealed class ProtobufFraming : Framing
    {
        private const int IdBytes = 4;

        public override bool IsText => false;

        public override Field Direction(bool loggingIn) => new Field("logout", 5, !loggingIn);

        public override Frame Parse(byte[] message)
        {
            if (message.Length < IdBytes)
            {
                throw new FormatException("A message has no id.");
            }
            var body = new byte[message.Length - IdBytes];
            Array.Copy(message, IdBytes, body, 0, body.Length);
            return new ProtobufFrame((int)ReadBigEndian(new MemoryStream(message), IdBytes), body);
        }

        public override byte[] ForStream(byte[] message) =>
            Join(BigEndian(message.Length, message.Length <= ushort.MaxValue ? 2 : 6), message);

        public override byte[] ReadFrom(Stream stream)
        {
            long length = ReadBigEndian(stream, 2);
            length = length == 0 ? ReadBigEndian(stream, 4) : length;
            CheckSize(length);
            var message = new byte[length];
            for (int filled = 0; filled < length;)
            {
                int read = stream.Read(message, filled, message.Length - filled);
                filled += read > 0 ? read : throw new EndOfStreamException(Wire.ClosedByServer);
            }
            return message;
        }

        protected override byte[] Body(Field[] fields)
        {
            var body = new MemoryStream();
            foreach (Field field in fields)
            {
                if (field.Value is string text)
                {
                    WriteDelimited(body, field.Number, Encoding.UTF8.GetBytes(text));
                }
                else if (field.Value is Field[][] messages)
                {
                    Array.ForEach(messages, message => WriteDelimited(body, field.Number, Body(message)));
                }
                else if (field.Value != null)
                {
                    WriteVarint(body, field.Number << 3 | ProtobufFrame.Varint);
                    WriteVarint(body, Convert.ToInt32(field.Value));
                }
            }
            return body.ToArray();
        }

        protected override byte[] WithId(int id, byte[] body) => Join(BigEndian(id, IdBytes), body);

        private static void WriteDelimited(Stream body, int number, byte[] bytes)
        {
            WriteVarint(body, number << 3 | ProtobufFrame.Delimited);
            WriteVarint(body, bytes.Length);
            body.Write(bytes, 0, bytes.Length);
        }

        private static void WriteVarint(Stream body, int value)
        {
            for (; value > 0x7F; value >>= 7)
            {
                body.WriteByte((byte)(value & 0x7F | 0x80));
            }
            body.WriteByte((byte)value);
        }

        private static byte[] BigEndian(long value, int size)
        {
            var bytes = new byte[size];
            for (int at = size - 1; at >= 0; at--, value >>= 8)
            {
                bytes[at] = (byte)(value & 0xFF);
            }
            return bytes;
        }

        private static long ReadBigEndian(Stream stream, int size)
        {
            long value = 0;
            for (int count = 0; count < size; count++)
            {
                value = value << 8 | NextByte(stream);
            }
            return value;
        }
    }
}
