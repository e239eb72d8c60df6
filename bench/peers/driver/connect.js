// TCP sockets that allocate no buffer for a read.
//
// Node's own make one for each, and with thousands of sockets most of them outlive the young
// generation. V8 then stops for a full collection after every 64 MB that was read.

import net from "node:net";

const received = Buffer.alloc(1 << 16);
// What `ws` holds of an incomplete frame is used up long before the ring comes round.
const ring = Buffer.alloc(1 << 26);
let end = 0;

export function connect({ host, port }) {
  const callback = (size) => {
    if (end + size > ring.length) end = 0;
    received.copy(ring, end, 0, size);
    end += size;
    socket.push(ring.subarray(end - size, end));
  };
  const socket = net.connect({ host, port, onread: { buffer: received, callback } });
  return socket;
}
