# Praat's pitch, intensity and cepstral peak prominence at our frames, for a table of paths.
# With "no", only its formants and pitch, and nothing printed: for timing.
form Voice
    sentence Jobs
    boolean Print 1
endform
jobs = Read Table from tab-separated file: jobs$
if print
    writeInfoLine: "file,time,f0,intensity,cpp"
endif
for job to object[jobs].nrow
    path$ = object$[jobs, job, "path"]
    sound = Read from file: path$
    pitch = To Pitch: 0.01, 75, 600
    selectObject: sound
    if print
        intensity = To Intensity: 100, 0.002, "yes"
        selectObject: sound
        cepstra = To PowerCepstrogram: 60, 0.002, 4000, 50
        for frame from 6 to floor (object[sound].xmax / 0.01) - 5
            time = (frame - 0.5) * 0.01
            selectObject: pitch
            f0 = Get value at time: time, "Hertz", "linear"
            selectObject: intensity
            level = Get value at time: time, "cubic"
            selectObject: cepstra
            slice = To PowerCepstrum (slice): time
            cpp = Get peak prominence: 60, 333.3, "parabolic", 0.001, 0, "Straight", "Least squares"
            removeObject: slice
            appendInfoLine: path$, ",", fixed$ (time, 3), ",", replace$ (fixed$ (f0, 2), "--undefined--", "", 1),
            ... ",", fixed$ (level, 2), ",", fixed$ (cpp, 2)
        endfor
        removeObject: intensity, cepstra
    else
        formant = To Formant (burg): 0.01, 5, 5500, 0.025, 50
        removeObject: formant
    endif
    removeObject: sound, pitch
endfor
