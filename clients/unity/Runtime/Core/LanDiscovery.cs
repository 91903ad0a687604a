using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.NetworkInformation;
using System.Net.Sockets;
using System.Text;
using Lanyard.Json;

namespace Lanyard
{
    /// <summary>
    /// Lists the servers on the local network. Call <see cref="Poll"/> every frame while the list is on screen.
    /// WebGL has no UDP, so it cannot be used there.
    /// </summary>
    public sealed class LanDiscovery : IDisposable
    {
        private const string ReplyStart = "LANYARD!";
        private const int PacketBytes = 512;
        private const int MaxServers = 256;
        private const int MissedQueriesBeforeGone = 4;

        private static readonly TimeSpan Interval = TimeSpan.FromSeconds(1);

        // Padded, because a server never sends more than it was sent.
        private static readonly byte[] Query = Encoding.ASCII.GetBytes("LANYARD?".PadRight(PacketBytes));

        private readonly Socket socket = new Socket(AddressFamily.InterNetwork, SocketType.Dgram, ProtocolType.Udp);
        private readonly List<LanServer> servers = new List<LanServer>();
        private readonly byte[] packet = new byte[PacketBytes];
        private readonly int port;
        private readonly IPAddress[] targets;
        private TimeSpan nextQuery;

        /// <param name="port">The servers' port.</param>
        /// <param name="targets">Whom to ask. With none, it asks this machine and every network that it is on.</param>
        public LanDiscovery(int port = Wire.DefaultPort, params IPAddress[] targets)
        {
            this.port = port;
            this.targets = targets.Length > 0 ? targets : Everyone();
            socket.EnableBroadcast = true;
            socket.Blocking = false;
            socket.Bind(new IPEndPoint(IPAddress.Any, 0));
        }

        /// <summary>A server has come or gone, or its number of players has changed.</summary>
        public event Action Changed;

        /// <summary>In the order in which they were found.</summary>
        public IReadOnlyList<LanServer> Servers => servers;

        /// <summary>Asks once a second, takes the answers and raises <see cref="Changed"/>. It never blocks.</summary>
        public void Poll()
        {
            bool changed = false;
            for (int count = 0; count < MaxServers && socket.Poll(0, SelectMode.SelectRead); count++)
            {
                LanServer server = Receive();
                changed |= server != null && Remember(server);
            }
            if (Clock.Now >= nextQuery)
            {
                nextQuery = Clock.Now + Interval;
                changed |= servers.RemoveAll(server => ++server.MissedQueries > MissedQueriesBeforeGone) > 0;
                Array.ForEach(targets, Ask);
            }
            if (changed)
            {
                Changed?.Invoke();
            }
        }

        public void Dispose() => socket.Close();

        // 255.255.255.255 leaves by one adapter only, which on a PC with a VPN is often the wrong one.
        private static IPAddress[] Everyone()
        {
            IPAddress[] always = { IPAddress.Broadcast, IPAddress.Loopback };
            try
            {
                return NetworkInterface.GetAllNetworkInterfaces()
                    .Where(adapter => adapter.NetworkInterfaceType != NetworkInterfaceType.Loopback)
                    .SelectMany(adapter => adapter.GetIPProperties().UnicastAddresses)
                    .Where(own => own.Address.AddressFamily == AddressFamily.InterNetwork && own.IPv4Mask != null)
                    .Select(BroadcastOf)
                    .Union(always)
                    .ToArray();
            }
            catch (SystemException)
            {
                // A phone may not let an app list its adapters.
                return always;
            }
        }

        private static IPAddress BroadcastOf(UnicastIPAddressInformation own)
        {
            byte[] mask = own.IPv4Mask.GetAddressBytes();
            return new IPAddress(own.Address.GetAddressBytes().Select((part, at) => (byte)(part | (mask[at] ^ 0xFF))).ToArray());
        }

        private void Ask(IPAddress target)
        {
            try
            {
                socket.SendTo(Query, new IPEndPoint(target, port));
            }
            catch (SocketException)
            {
                // That adapter is down or cannot broadcast. The others still count.
            }
        }

        private LanServer Receive()
        {
            try
            {
                EndPoint from = new IPEndPoint(IPAddress.Any, 0);
                string reply = Encoding.UTF8.GetString(packet, 0, socket.ReceiveFrom(packet, ref from));
                return reply.StartsWith(ReplyStart, StringComparison.Ordinal)
                    ? new LanServer((IPEndPoint)from, JsonValue.Parse(reply.Substring(ReplyStart.Length)))
                    : null;
            }
            catch (Exception e) when (e is SocketException || e is FormatException || e is OverflowException)
            {
                // Windows reports a query that nobody took as an error here, and anyone can send us anything.
                return null;
            }
        }

        private bool Remember(LanServer server)
        {
            int index = servers.FindIndex(known => known.Id == server.Id);
            if (index < 0 && servers.Count < MaxServers)
            {
                servers.Add(server);
                return true;
            }
            // A server with several adapters answers on each, and keeps the address that it was first heard from.
            if (index < 0 || servers[index].Address != server.Address)
            {
                return false;
            }
            bool changed = servers[index].Players != server.Players;
            servers[index] = server;
            return changed;
        }
    }
}
