using System;
using System.IO;
using System.Net.WebSockets;
using System.Threading;
using Lanyard.Framings;

namespace Lanyard.Transports
{
    /// <summary>A WebSocket outside a browser.</summary>
    internal sealed class WebSocketPipe : IPipe
    {
        private readonly Route route;
        private readonly ClientWebSocket socket = new ClientWebSocket();
        private readonly byte[] buffer = new byte[1 << 16];

        public WebSocketPipe(Route route)
        {
            this.route = route;
        }

        public void Open() => socket.ConnectAsync(route.Url, CancellationToken.None).Wait();

        public byte[] Read()
        {
            var message = new MemoryStream();
            WebSocketReceiveResult part;
            do
            {
                part = socket.ReceiveAsync(new ArraySegment<byte>(buffer), CancellationToken.None).Result;
                if (part.MessageType == WebSocketMessageType.Close)
                {
                    throw new EndOfStreamException(Wire.ClosedByServer);
                }
                message.Write(buffer, 0, part.Count);
                Framing.CheckSize(message.Length);
            }
            while (!part.EndOfMessage);
            return message.ToArray();
        }

        public void Write(byte[] message)
        {
            WebSocketMessageType type = route.Framing.IsText ? WebSocketMessageType.Text : WebSocketMessageType.Binary;
            socket.SendAsync(new ArraySegment<byte>(message), type, true, CancellationToken.None).Wait();
        }

        public void Finish() => socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", CancellationToken.None).Wait();

        public void Dispose() => socket.Dispose();
    }
}
