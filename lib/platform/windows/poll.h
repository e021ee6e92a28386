/* No write to a file or a pipe gives EAGAIN on Windows, so there is never anything to wait for. */
#ifndef SST_PLATFORM_POLL_H
#define SST_PLATFORM_POLL_H

#define POLLOUT 4

struct pollfd {
    int fd;
    short events;
};

static inline int poll(struct pollfd *descriptors, int count, int timeout) {
    (void)descriptors, (void)timeout;
    return count;
}

#endif
