"""The Danish abbreviations that are words: those written in lower case, with no full stop.

DL, EA, FM and IT stand on a real board, and a player names CL. The others are reported to be
written the same way in Retskrivningsordbogen, or are model-labelled so.
"""

DANISH_ABBREVIATIONS = """
    ABC ABS AMBI AMU APV ATM ATP AUD BH BMI BMX BNI BNP BS CAD CAM CD CG CL CM CPU CV DAB DDT DG DJ
    DL DM DNA DTP DVD EA EDB EEG EFG EGU EKG ETB EUD EUX FM FX GMO GPS HD HDTV HF HG HH HHX HK HL HR
    HTX IT KCAL KG KGM KM LP LSD MB MBAR MEP MF MG ML MM MMS MPV MS MT NGO NLP PC PCB PR PVC SMS STX
    TB TV UHF USB VHF VM VUC VVS
""".split()  # noqa: SIM905
