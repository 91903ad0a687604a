using System;

namespace Lanyard.Transports
{
    /// <summary>A socket with blocking calls, which throw when it fails. Disposing of it ends them.</summary>
    internal interface IPipe : IDisposable
    {
        void Open();

        byte[] Read();

        void Write(byte[] message);

        /// <summary>Tells the server that nothing more will come.</summary>
        void Finish();
    }
}
