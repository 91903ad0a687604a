using System;
using System.Linq;
using System.Text;
using GameMessages;
using Lanyard;

/// <summary>The protobuf game's messages, in the JSON game's classes. A view's bytes are kept for the test to decode.</summary>
internal static class Binary
{
    public static Serializer Serializer(string messageHash) => new Serializer(Protocol.Protobuf, messageHash)
        .Add<Order>(10, Encode, null)
        .Add<Receipt>(11, null, body => new Receipt { Text = Encoding.UTF8.GetString(body.Skip(2).ToArray()) })
        .Add<Board>(30, null, body => new Board { Title = Convert.ToBase64String(body) })
        .Add<Hand>(31, null, body => new Hand { Secret = Convert.ToBase64String(body) })
        .Add<Truth>(32, null, body => new Truth { Rooms = Convert.ToBase64String(body) });

    public static string Base64(object message) => (message as Board)?.Title ?? (message as Hand)?.Secret ?? ((Truth)message).Rooms;

    // A short string in field 1.
    private static byte[] Encode(Order order)
    {
        byte[] text = Encoding.UTF8.GetBytes(order.Text);
        return new byte[] { 0x0A, (byte)text.Length }.Concat(text).ToArray();
    }
}
