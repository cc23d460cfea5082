package raknet

import (
	"encoding/binary"
	"net"
	"net/netip"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// newCarrier gives an IPv4 socket a batch of datagrams to each system call.
// The batch calls of x/net would allocate an address for every datagram.
func newCarrier(link Link, batch int) carrier {
	if socket, ok := link.(*net.UDPConn); ok {
		if local, ok := socket.LocalAddr().(*net.UDPAddr); ok && local.AddrPort().Addr().Is4() {
			if raw, err := socket.SyscallConn(); err == nil {
				return newBatchCarrier(raw, batch)
			}
		}
	}
	return &plainCarrier{link: link}
}

// mmsghdr is the kernel's struct of that name.
type mmsghdr struct {
	header unix.Msghdr
	length uint32
}

// vector is the argument and the outcome of a recvmmsg or a sendmmsg.
type vector struct {
	headers   []mmsghdr
	addresses []unix.RawSockaddrInet4
	buffers   []unix.Iovec
	moved     int
	errno     syscall.Errno
}

func newVector(size int) vector {
	v := vector{headers: make([]mmsghdr, size), addresses: make([]unix.RawSockaddrInet4, size), buffers: make([]unix.Iovec, size)}
	for i := range v.headers {
		v.headers[i].header = unix.Msghdr{
			Name: (*byte)(unsafe.Pointer(&v.addresses[i])), Namelen: unix.SizeofSockaddrInet4,
			Iov: &v.buffers[i], Iovlen: 1,
		}
	}
	return v
}

func (v *vector) setBuffer(i int, b []byte) {
	v.buffers[i].Base = &b[0]
	v.buffers[i].SetLen(len(b))
}

// port is in network byte order.
func (v *vector) port(i int) []byte { return (*[2]byte)(unsafe.Pointer(&v.addresses[i].Port))[:] }

func (v *vector) address(i int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4(v.addresses[i].Addr), binary.BigEndian.Uint16(v.port(i)))
}

func (v *vector) setAddress(i int, a netip.AddrPort) {
	v.addresses[i] = unix.RawSockaddrInet4{Family: unix.AF_INET, Addr: a.Addr().As4()}
	binary.BigEndian.PutUint16(v.port(i), a.Port())
}

// move reports false if the socket has to be waited for. The call cannot
// block, so it is made raw: the scheduler would wake a thread to stand in.
func (v *vector) move(call, socket uintptr, count int) bool {
	n, _, errno := unix.RawSyscall6(call, socket, uintptr(unsafe.Pointer(&v.headers[0])), uintptr(count), unix.MSG_DONTWAIT, 0, 0)
	if v.moved, v.errno = int(n), errno; errno != 0 {
		v.moved = 0
	}
	return errno != unix.EAGAIN
}

type batchCarrier struct {
	socket syscall.RawConn

	in   vector
	bufs [][readSize]byte

	out     vector
	waiting int // how much of out is to be sent

	// These are made once, because a closure for each call would allocate.
	receive, send func(socket uintptr) bool
	handle        func(netip.AddrPort, []byte)
}

func newBatchCarrier(socket syscall.RawConn, batch int) *batchCarrier {
	c := &batchCarrier{socket: socket, in: newVector(batch), out: newVector(batch), bufs: make([][readSize]byte, batch)}
	for i := range c.bufs {
		c.in.setBuffer(i, c.bufs[i][:])
	}
	c.receive = c.receiveBatch
	c.send = func(socket uintptr) bool { return c.out.move(unix.SYS_SENDMMSG, socket, c.waiting) }
	return c
}

func (c *batchCarrier) read(handle func(netip.AddrPort, []byte)) error {
	c.handle = handle
	if err := c.socket.Read(c.receive); err != nil {
		return err
	}
	if c.in.errno != 0 {
		return os.NewSyscallError("recvmmsg", c.in.errno)
	}
	return nil
}

// receiveBatch reports false to wait for more. A short batch has emptied the
// socket, which saves the call that would only find it so.
func (c *batchCarrier) receiveBatch(socket uintptr) bool {
	if !c.in.move(unix.SYS_RECVMMSG, socket, len(c.bufs)) {
		return false
	}
	for i := range c.in.moved {
		c.handle(c.in.address(i), c.bufs[i][:c.in.headers[i].length])
	}
	return c.in.errno != 0 || c.in.moved == len(c.bufs)
}

func (c *batchCarrier) write(parcels []parcel) (int, error) {
	for c.waiting = 0; c.waiting < len(parcels) && parcels[c.waiting].to.Addr().Is4(); c.waiting++ {
		c.out.setAddress(c.waiting, parcels[c.waiting].to)
		c.out.setBuffer(c.waiting, parcels[c.waiting].data)
	}
	if c.waiting == 0 {
		return 0, unix.EAFNOSUPPORT
	}
	if err := c.socket.Write(c.send); err != nil {
		return 0, err
	}
	if c.out.errno != 0 {
		return 0, os.NewSyscallError("sendmmsg", c.out.errno)
	}
	return c.out.moved, nil
}
