using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Lanyard.Framings
{
    /// <summary>Reads as much protobuf as the framework's own messages use, so that the client needs no library.</summary>
    internal sealed class ProtobufFrame : Frame
    {
        public const int Varint = 0;
        public const int Delimited = 2;

        public ProtobufFrame(int id, byte[] body) : base(id, body)
        {
        }

        public override Notice Notice
        {
            get
            {
                int code = Id == Wire.Notice || Id == Wire.Login ? Int("code", 1) : Codes.Ok;
                if (code == Codes.Ok)
                {
                    return null;
                }
                if (Id == Wire.Login)
                {
                    return new Notice(code, Text("reason", 4), Id);
                }
                int request = Int("id", 2);
                return new Notice(code, Text("reason", 3), request == 0 ? Wire.Notice : request);
            }
        }

        public override int Int(string name, int number) => (int)Values(number).OfType<long>().LastOrDefault();

        public override bool Flag(string name, int number) => Int(name, number) != 0;

        public override string Text(string name, int number) => Texts(name, number).LastOrDefault() ?? "";

        public override List<string> Texts(string name, int number) => Values(number).OfType<string>().ToList();

        private List<object> Values(int number)
        {
            var values = new List<object>();
            for (int at = 0; at < Body.Length;)
            {
                long tag = ReadVarint(ref at);
                object value = ReadValue((int)(tag & 7), ref at);
                if (tag >> 3 == number)
                {
                    values.Add(value);
                }
            }
            return values;
        }

        private object ReadValue(int kind, ref int at)
        {
            if (kind == Varint)
            {
                return ReadVarint(ref at);
            }
            // A newer server may send fixed-width fields (kinds 1 and 5), which are skipped like any unknown one.
            long length = kind == Delimited ? ReadVarint(ref at) : kind == 1 ? 8 : kind == 5 ? 4 : -1;
            if (length < 0 || length > Body.Length - at)
            {
                throw Malformed();
            }
            at += (int)length;
            return Encoding.UTF8.GetString(Body, at - (int)length, (int)length);
        }

        private long ReadVarint(ref int at)
        {
            long value = 0;
            for (int shift = 0; shift < 64 && at < Body.Length; shift += 7)
            {
                value |= (long)(Body[at] & 0x7F) << shift;
                if (Body[at++] < 0x80)
                {
                    return value;
                }
            }
            throw Malformed();
        }

        private static FormatException Malformed() => new FormatException("A message is not valid protobuf.");
    }
}
