using System;
using System.IO;

// The signatures of Google.Protobuf that the generated serialiser uses, and two classes shaped like protoc's.
namespace Google.Protobuf
{
    public interface IMessage { }

    public static class MessageExtensions
    {
        public static byte[] ToByteArray(this IMessage message) => new byte[0];
    }

    public sealed class MessageParser<T> where T : IMessage
    {
        public T ParseFrom(byte[] data) => default(T);
        public T ParseFrom(byte[] data, int offset, int length) => default(T);
        public T ParseFrom(Stream input) => default(T);
    }
}

namespace My.Net
{
    using Google.Protobuf;

    public sealed class Buy : IMessage
    {
        public static MessageParser<Buy> Parser { get; } = new MessageParser<Buy>();

        public static class Types
        {
            public sealed class Done : IMessage
            {
                public static MessageParser<Done> Parser { get; } = new MessageParser<Done>();
            }
        }

        static void Main() => Console.Write(Messages.Serializer.Protocol);
    }
}
