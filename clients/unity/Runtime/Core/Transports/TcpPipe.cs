using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;

namespace Lanyard.Transports
{
    /// <summary>TCP, with or without TLS.</summary>
    internal sealed class TcpPipe : IPipe
    {
        private readonly Route route;
        private volatile Socket socket;
        private Stream output;
        private Stream input;
        private string distrust;

        public TcpPipe(Route route)
        {
            this.route = route;
        }

        public void Open()
        {
            Connect();
            output = new NetworkStream(socket);
            if (route.IsSecure)
            {
                var secure = new SslStream(output, false, Trusts);
                try
                {
                    secure.AuthenticateAsClient(route.Url.DnsSafeHost);
                }
                catch (Exception) when (distrust != null)
                {
                    throw new AuthenticationException(distrust);
                }
                output = secure;
            }
            input = new BufferedStream(output, 1 << 16);
        }

        public byte[] Read() => route.Framing.ReadFrom(input);

        public void Write(byte[] message)
        {
            byte[] framed = route.Framing.ForStream(message);
            output.Write(framed, 0, framed.Length);
        }

        public void Finish() => socket.Shutdown(SocketShutdown.Send);

        public void Dispose() => socket?.Close();

        private void Connect()
        {
            // IPv4 first: it is what the server listens on unless told otherwise.
            IPAddress[] addresses = Dns.GetHostAddresses(route.Url.DnsSafeHost).OrderBy(address => address.AddressFamily).ToArray();
            for (int next = 0; ; next++)
            {
                try
                {
                    socket = new Socket(addresses[next].AddressFamily, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
                    socket.Connect(addresses[next], route.Url.Port);
                    return;
                }
                catch (SocketException) when (next + 1 < addresses.Length)
                {
                    Dispose();
                }
            }
        }

        private bool Trusts(object sender, X509Certificate certificate, X509Chain chain, SslPolicyErrors errors)
        {
            if (string.IsNullOrEmpty(route.Fingerprint))
            {
                distrust = errors == SslPolicyErrors.None
                    ? null
                    : "The server's certificate is not trusted (" + errors + "). If it is self-signed, set CertificateFingerprint.";
                return distrust == null;
            }
            using (SHA256 hash = SHA256.Create())
            {
                string actual = BitConverter.ToString(hash.ComputeHash(certificate.GetRawCertData()));
                distrust = Digits(actual) == Digits(route.Fingerprint) ? null : "The server's certificate has another fingerprint.";
                return distrust == null;
            }
        }

        private static string Digits(string fingerprint) => new string(fingerprint.Where(Uri.IsHexDigit).ToArray()).ToUpperInvariant();
    }
}
