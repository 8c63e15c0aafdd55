package mcpconn

import (
	"errors"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const errConnectionRefused = windows.WSAECONNREFUSED

// A group is a job object. It holds all that the server starts, and Windows ends those even if we are killed.
type group windows.Handle

// startGroup starts a server away from our console and its ctrl+c. It is suspended until it is in the job, so no
// child can slip out.
func startGroup(command *exec.Cmd) (group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		command.SysProcAttr = &syscall.SysProcAttr{
			CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW | windows.CREATE_SUSPENDED,
		}
		err = command.Start()
	}
	if err == nil {
		handleErr := command.Process.WithHandle(func(process uintptr) {
			err = windows.AssignProcessToJobObject(job, windows.Handle(process))
		})
		err = errors.Join(handleErr, err, resume(uint32(command.Process.Pid)))
		if err != nil {
			_, _ = command.Process.Kill(), command.Wait()
		}
	}
	if err != nil {
		_ = windows.CloseHandle(job)
	}
	return group(job), err
}

// resume finds the one thread of a suspended process, whose handle package exec does not keep.
func resume(process uint32) error {
	threads, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(threads) }()
	entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	for err = windows.Thread32First(threads, &entry); err == nil && entry.OwnerProcessID != process; {
		err = windows.Thread32Next(threads, &entry)
	}
	if err != nil {
		return err
	}
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
	if err != nil {
		return err
	}
	_, err = windows.ResumeThread(thread)
	return errors.Join(err, windows.CloseHandle(thread))
}

// end kills what is left. Windows has no way to ask first.
func (g group) end(time.Duration) {
	_, _ = windows.TerminateJobObject(windows.Handle(g), 1), windows.CloseHandle(windows.Handle(g))
}
